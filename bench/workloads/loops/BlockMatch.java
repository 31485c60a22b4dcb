package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Compares two video frames by the sum of their absolute differences. */
public class BlockMatch {
    static int difference(byte[] a, byte[] b) {
        int total = 0;
        for (int i = 0; i < a.length; i++) {
            total += Math.abs((a[i] & 0xFF) - (b[i] & 0xFF));
        }
        return total;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 16_384, 80_000_000), passes = Scale.of(args, 48_000, 13);
        Data data = new Data(1);
        byte[] before = data.bytes(n, 100, 140), after = data.bytes(n, 100, 140);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            after[pass % n]++;
            sum.add(difference(before, after));
        }
        sum.print();
    }
}
