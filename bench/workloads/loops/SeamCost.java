package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the cheapest seam down an image by dynamic programming: the least of three above. */
public class SeamCost {
    static void accumulate(int[][] energy, int[][] cost) {
        int width = energy[0].length;
        cost[0] = energy[0].clone();
        for (int y = 1; y < energy.length; y++) {
            cost[y][0] = energy[y][0] + Math.min(cost[y - 1][0], cost[y - 1][1]);
            for (int x = 1; x < width - 1; x++) {
                cost[y][x] = energy[y][x] + Math.min(cost[y - 1][x], Math.min(cost[y - 1][x - 1], cost[y - 1][x + 1]));
            }
            cost[y][width - 1] = energy[y][width - 1] + Math.min(cost[y - 1][width - 2], cost[y - 1][width - 1]);
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 180, 4_200), passes = Scale.of(args, 18_000, 26);
        Data data = new Data(1);
        int[][] energy = data.intMatrix(n, n, 0, 256), cost = new int[n][n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            energy[pass % n][pass / n % n] ^= 0x55;
            accumulate(energy, cost);
            sum.add(cost[n - 1][pass % n]);
        }
        sum.addAll(cost[n - 1]);
        sum.print();
    }
}
