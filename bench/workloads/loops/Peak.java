package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the loudest 16-bit sample, with Math.max and Math.abs. */
public class Peak {
    static int peak(short[] samples) {
        int peak = 0;
        for (short sample : samples) {
            peak = Math.max(peak, Math.abs(sample));
        }
        return peak;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 11_025, 80_000_000), passes = Scale.of(args, 66_000, 11);
        Data data = new Data(1);
        short[] samples = data.shorts(n, -20_000, 20_000);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            samples[pass % n] += 5;
            sum.add(peak(samples));
        }
        sum.print();
    }
}
