package library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Builds and queries an inverted index: HashMap, HashSet, ArrayList, iterators and boxing. */
public class HashCollections {
    static Map<String, List<Integer>> index(String[] vocabulary, Rng rng) {
        Map<String, List<Integer>> index = new HashMap<>();
        for (int page = 0; page < 500; page++) {
            for (int i = 0; i < 10; i++) {
                String word = vocabulary[rng.nextInt(1 + rng.nextInt(vocabulary.length))];
                index.computeIfAbsent(word, w -> new ArrayList<>()).add(page);
            }
        }
        return index;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 1100);
        Rng rng = new Rng(12);
        String[] vocabulary = rng.words(500);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            Map<String, List<Integer>> index = index(vocabulary, rng);
            Map<Integer, Integer> scores = new HashMap<>();
            for (int query = 0; query < 100; query++) {
                Set<Integer> pages = new HashSet<>(index.getOrDefault(vocabulary[query], List.of()));
                pages.removeAll(index.getOrDefault(vocabulary[query + 100], List.of()));
                for (int page : pages) {
                    scores.merge(page, 1, Integer::sum);
                }
            }
            sum.add(scores.hashCode());
        }
        sum.print();
    }
}
