package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Turns lengths into offsets. Each element needs the one before it. */
public class PrefixSum {
    static void offsets(int[] lengths, int[] offsets) {
        for (int i = 0; i < lengths.length; i++) {
            offsets[i + 1] = offsets[i] + lengths[i];
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 10_000, 20_000_000), passes = Scale.of(args, 140_000, 54);
        Data data = new Data(1);
        int[] lengths = data.ints(n, 0, 100), offsets = new int[n + 1];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            lengths[pass % n]++;
            offsets(lengths, offsets);
            sum.add(offsets[n]);
        }
        sum.addAll(offsets);
        sum.print();
    }
}
