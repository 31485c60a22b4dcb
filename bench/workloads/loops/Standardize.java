package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Converts int readings to standard scores: a conversion and a division of doubles. */
public class Standardize {
    static void standardize(int[] readings, double[] scores, double mean, double deviation) {
        for (int i = 0; i < readings.length; i++) {
            scores[i] = (readings[i] - mean) / deviation;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 10_000, 14_000_000), passes = Scale.of(args, 120_000, 12);
        Data data = new Data(1);
        int[] readings = data.ints(n, 0, 1000);
        double[] scores = new double[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            standardize(readings, scores, 499.5, 288.7 + pass % 3);
            sum.add(scores[pass % n]);
        }
        sum.addAll(scores);
        sum.print();
    }
}
