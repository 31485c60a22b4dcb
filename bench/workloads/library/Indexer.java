package library;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Indexes documents on a pool of two threads, with futures, concurrent collections and counters. */
public class Indexer {
    static final class Index {
        final ConcurrentMap<String, LongAdder> counts = new ConcurrentHashMap<>();
        final ConcurrentNavigableMap<String, Integer> lastSeen = new ConcurrentSkipListMap<>();
        final Queue<Integer> done = new ConcurrentLinkedQueue<>();
        final AtomicLong letters = new AtomicLong();

        int add(int id, List<String> document) {
            for (String word : document) {
                counts.computeIfAbsent(word, w -> new LongAdder()).increment();
                if (word.length() > 8) {
                    lastSeen.merge(word, id, Math::max);
                }
            }
            letters.addAndGet(document.stream().mapToInt(String::length).sum());
            done.add(id);
            return document.size();
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 1_100);
        Rng rng = new Rng(45);
        Checksum sum = new Checksum();
        List<String> words = List.of(rng.words(4000));
        Index index = new Index();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int batch = 0; batch < rounds; batch++) {
            CompletableFuture<Integer> total = CompletableFuture.completedFuture(0);
            for (int i = 0; i < 32; i++) {
                int id = 32 * batch + i, from = rng.nextInt(words.size() - 600);
                List<String> document = words.subList(from, from + 100 + rng.nextInt(500));
                total = total.thenCombine(CompletableFuture.supplyAsync(() -> index.add(id, document), pool), Integer::sum);
            }
            long ids = total.join();
            for (Integer id; (id = index.done.poll()) != null; ) {
                ids += id;
            }
            sum.add(ids);
        }
        pool.shutdown();
        index.lastSeen.forEach((word, id) -> sum.add(id + index.counts.get(word).sum()));
        sum.add(index.letters.get());
        sum.print();
    }
}
