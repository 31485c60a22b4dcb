package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Counts the doubles that lie outside two limits. */
public class Outliers {
    static int outliers(double[] readings, double low, double high) {
        int count = 0;
        for (double reading : readings) {
            if (reading < low || reading > high) {
                count++;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 30_000, 20_000_000), passes = Scale.of(args, 14_000, 28);
        Data data = new Data(1);
        double[] readings = data.doubles(n);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            sum.add(outliers(readings, 0.01 * (pass % 5), 0.97));
        }
        sum.print();
    }
}
