package scalar;

import support.Checksum;
import support.Scale;

/** Estimates pi by throwing darts: long multiplication, conversions and a branch that is hard to predict. */
public class MonteCarlo {
    static final long MULTIPLIER = 6364136223846793005L;
    static final long INCREMENT = 1442695040888963407L;

    static double estimate(long seed, int darts) {
        int hits = 0;
        for (int i = 0; i < darts; i++) {
            seed = seed * MULTIPLIER + INCREMENT;
            double x = (seed >>> 11) * 0x1p-53;
            seed = seed * MULTIPLIER + INCREMENT;
            double y = (seed >>> 11) * 0x1p-53;
            if (x * x + y * y <= 1) {
                hits++;
            }
        }
        return 4.0 * hits / darts;
    }

    public static void main(String[] args) {
        int trials = Scale.of(args, 3400);
        Checksum sum = new Checksum();
        for (int trial = 0; trial < trials; trial++) {
            sum.add(estimate(trial, 100_000));
        }
        sum.print();
    }
}
