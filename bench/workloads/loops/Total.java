package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Adds up ints in a long. */
public class Total {
    static long total(int[] values) {
        long total = 0;
        for (int value : values) {
            total += value;
        }
        return total;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 6_000, 40_000_000), passes = Scale.of(args, 700_000, 41);
        Data data = new Data(1);
        int[] values = data.ints(n, -1_000_000, 1_000_000_000);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            values[pass % n] = pass;
            sum.add(total(values));
        }
        sum.print();
    }
}
