package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Applies a neural network's activation: a float condition that goes either way. */
public class LeakyRelu {
    static void activate(float[] in, float[] out, float bias) {
        for (int i = 0; i < in.length; i++) {
            float x = in[i] + bias;
            out[i] = x > 0 ? x : 0.01f * x;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 16_384, 20_000_000), passes = Scale.of(args, 29_000, 6);
        Data data = new Data(1);
        float[] in = data.floats(n, -1, 1), out = new float[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            activate(in, out, pass % 10 * 0.02f);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
