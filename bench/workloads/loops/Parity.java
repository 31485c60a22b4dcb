package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Folds the words of a block into one with exclusive or. */
public class Parity {
    static long parity(long[] words) {
        long parity = 0;
        for (int i = 0; i < words.length; i++) {
            parity ^= words[i];
        }
        return parity;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 4_096, 20_000_000), passes = Scale.of(args, 360_000, 47);
        Data data = new Data(1);
        long[] words = data.longs(n, 64);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            words[pass % n] += pass;
            sum.add(parity(words));
        }
        sum.print();
    }
}
