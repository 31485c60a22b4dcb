// The concurrent collections and locks of java.util.concurrent, shared by several threads.
// @gcstress 200
package threads;

import static support.Rounds.show;

import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import support.Threads;

public class ConcurrentCollections {
    public static void main(String[] args) throws InterruptedException {
        ConcurrentHashMap<Integer, Integer> counts = new ConcurrentHashMap<>();
        ConcurrentSkipListMap<Integer, Integer> sorted = new ConcurrentSkipListMap<>();
        ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
        BlockingQueue<Integer> handOver = new ArrayBlockingQueue<>(8);
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        CyclicBarrier barrier = new CyclicBarrier(3);
        long[] guarded = {0};
        Thread[] workers = new Thread[3];
        for (int w = 0; w < workers.length; w++) {
            int number = w;
            workers[w] = Threads.start(() -> {
                for (int i = 0; i < 1200; i++) {
                    counts.merge(i % 400, 1, Integer::sum);
                    sorted.put(i * 3 + number, number);
                    queue.add(i);
                    lock.writeLock().lock();
                    guarded[0] += queue.remove();
                    lock.writeLock().unlock();
                    if (i % 4 == 0) handOver.put(i);
                    if (i % 100 == 0) barrier.await();
                }
            });
        }
        long received = 0;
        for (int i = 0; i < 900; i++) received += handOver.take();
        for (Thread worker : workers) worker.join();
        show("maps", counts.size(), new TreeSet<>(counts.values()), sorted.size(), sorted.lastEntry(), sorted.hashCode());
        show("queues", queue.size(), guarded[0], received);
    }
}
