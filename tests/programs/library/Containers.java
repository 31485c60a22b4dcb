// Lists, maps, sets and sorting, under a seeded mix of operations.
// @gcstress 200
package library;

import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;

public class Containers {
    public static void main(String[] args) {
        Random random = new Random(7);
        List<Map<Integer, Integer>> maps = List.of(new HashMap<>(), new TreeMap<>(), new LinkedHashMap<>(16, 0.75f, true));
        List<Integer> list = new ArrayList<>();
        PriorityQueue<Integer> heap = new PriorityQueue<>(Comparator.reverseOrder());
        BitSet bits = new BitSet();
        for (int i = 0; i < 3000; i++) {
            // Keys that differ only in high bits collide, so that hash bins become trees.
            int key = random.nextInt(500) << (i % 2 * 22);
            for (Map<Integer, Integer> map : maps) {
                if (i % 5 == 0) map.remove(key);
                else map.merge(key, i, Integer::sum);
            }
            list.add(random.nextInt(list.size() + 1), key);
            heap.add(key);
            if (i % 3 == 0) heap.poll();
            bits.flip(key % 1009);
        }
        for (Map<Integer, Integer> map : maps) {
            show(map.getClass().getSimpleName(), map.size(), new ArrayList<>(map.values()).hashCode(), map.equals(maps.get(0)));
        }
        show("others", list.hashCode(), heap.peek(), bits.cardinality(), bits.nextClearBit(100));
        list.sort(null);
        double[] doubles = random.doubles(3000).toArray();
        Arrays.sort(doubles);
        show("sorted", list.hashCode(), Collections.binarySearch(list, 499), Arrays.hashCode(doubles));
        thrown("change during iteration", () -> list.forEach(list::remove));
    }
}
