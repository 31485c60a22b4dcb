package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Packs a knapsack by dynamic programming: a descending loop that reads lower in the same array. */
public class Knapsack {
    static void offer(int[] best, int weight, int value) {
        for (int room = best.length - 1; room >= weight; room--) {
            best[room] = Math.max(best[room], best[room - weight] + value);
        }
    }

    public static void main(String[] args) {
        int capacity = Scale.size(args, 10_000, 40_000_000), passes = Scale.of(args, 85_000, 23);
        Data data = new Data(1);
        int[] weights = data.ints(passes, 1, 500), values = data.ints(passes, 1, 1000);
        int[] best = new int[capacity + 1];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            offer(best, weights[pass], values[pass]);
            sum.add(best[capacity]);
        }
        sum.addAll(best);
        sum.print();
    }
}
