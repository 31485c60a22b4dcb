package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Searches a log of ints from its end: a descending loop with an early exit. */
public class LastIndex {
    static int lastIndexOf(int[] values, int wanted) {
        for (int i = values.length - 1; i >= 0; i--) {
            if (values[i] == wanted) {
                return i;
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 8_000, 40_000_000), passes = Scale.of(args, 570_000, 100);
        Data data = new Data(1);
        int[] ids = data.ints(n, 0, 1_000_000);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            int place = (int) (pass * 2_654_435_761L % n);
            ids[place] = -1 - pass;
            sum.add(lastIndexOf(ids, -1 - pass));
        }
        sum.print();
    }
}
