package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Adds a multiple of one float vector to another. */
public class Saxpy {
    static void saxpy(float a, float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) {
            y[i] += a * x[i];
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 3_000, 20_000_000), passes = Scale.of(args, 2_500_000, 52);
        Data data = new Data(1);
        float[] x = data.floats(n, -1, 1), y = data.floats(n, -1, 1);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            saxpy(pass % 2 == 0 ? 0.75f : -0.7f, x, y);
            sum.add(y[pass % n]);
        }
        sum.addAll(y);
        sum.print();
    }
}
