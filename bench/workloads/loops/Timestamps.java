package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Gives each sample of a recording its time, counting with a long. */
public class Timestamps {
    static void stamp(int[] jitter, long[] times, long count, long start, long period) {
        for (long i = 0; i < count; i++) {
            times[(int) i] = start + i * period + jitter[(int) i];
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 10_000, 14_000_000), passes = Scale.of(args, 46_000, 43);
        Data data = new Data(1);
        int[] jitter = data.ints(n, -500, 500);
        long[] times = new long[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            stamp(jitter, times, n, 1_700_000_000_000_000L + pass, 20_000 + pass % 3);
            sum.add(times[pass % n]);
        }
        sum.addAll(times);
        sum.print();
    }
}
