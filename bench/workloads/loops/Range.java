package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the least and the greatest of some ints, with two ifs. */
public class Range {
    static int range(int[] values) {
        int min = values[0], max = values[0];
        for (int i = 1; i < values.length; i++) {
            if (values[i] < min) {
                min = values[i];
            }
            if (values[i] > max) {
                max = values[i];
            }
        }
        return max - min;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 6_000, 40_000_000), passes = Scale.of(args, 200_000, 43);
        Data data = new Data(1);
        int[] values = data.ints(n, -1_000_000, 1_000_000);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            values[pass % n] -= 7;
            sum.add(range(values));
        }
        sum.print();
    }
}
