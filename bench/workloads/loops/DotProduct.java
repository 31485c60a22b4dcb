package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Multiplies two float vectors. Java fixes the order of the additions, so it stays scalar. */
public class DotProduct {
    static float dot(float[] a, float[] b) {
        float total = 0;
        for (int i = 0; i < a.length; i++) {
            total += a[i] * b[i];
        }
        return total;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 3_072, 20_000_000), passes = Scale.of(args, 160_000, 32);
        Data data = new Data(1);
        float[] a = data.floats(n, -1, 1), b = data.floats(n, -1, 1);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            a[pass % n] += 0.125f;
            sum.add(dot(a, b));
        }
        sum.print();
    }
}
