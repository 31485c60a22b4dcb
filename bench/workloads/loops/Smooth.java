package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Filters a float signal with five fixed weights: a stencil in one dimension. */
public class Smooth {
    static void smooth(float[] in, float[] out) {
        for (int i = 2; i < in.length - 2; i++) {
            out[i] = 0.1f * in[i - 2] + 0.2f * in[i - 1] + 0.4f * in[i] + 0.2f * in[i + 1] + 0.1f * in[i + 2];
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 4_000, 20_000_000), passes = Scale.of(args, 130_000, 35);
        Data data = new Data(1);
        float[] in = data.floats(n, -1, 1), out = new float[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            in[pass % n] += 0.25f;
            smooth(in, out);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
