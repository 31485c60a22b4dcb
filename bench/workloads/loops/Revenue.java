package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Scans the columns of a table: a sum of long products, over the rows that pass a filter. */
public class Revenue {
    static long revenue(long[] cents, int[] quantity, byte[] region, int wanted) {
        long total = 0;
        for (int row = 0; row < cents.length; row++) {
            if (region[row] == wanted) {
                total += cents[row] * quantity[row];
            }
        }
        return total;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 20_000, 12_000_000), passes = Scale.of(args, 17_000, 30);
        Data data = new Data(1);
        long[] cents = data.longs(n, 20);
        int[] quantity = data.ints(n, 1, 50);
        byte[] region = data.bytes(n, 0, 8);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            sum.add(revenue(cents, quantity, region, pass % 8));
        }
        sum.print();
    }
}
