package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Counts the bits in which two bit sets differ. */
public class Hamming {
    static int distance(long[] a, long[] b) {
        int bits = 0;
        for (int i = 0; i < a.length; i++) {
            bits += Long.bitCount(a[i] ^ b[i]);
        }
        return bits;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 2_000, 10_000_000), passes = Scale.of(args, 560_000, 50);
        Data data = new Data(1);
        long[] a = data.longs(n, 64), b = data.longs(n, 64);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            a[pass % n] += pass;
            sum.add(distance(a, b));
        }
        sum.print();
    }
}
