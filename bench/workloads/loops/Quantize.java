package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Converts float samples to 16 bits, with a gain and a clamp. */
public class Quantize {
    static void quantize(float[] samples, short[] out, float gain) {
        for (int i = 0; i < samples.length; i++) {
            float value = Math.max(-1f, Math.min(1f, samples[i] * gain));
            out[i] = (short) (value * 32767f);
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 22_050, 30_000_000), passes = Scale.of(args, 67_000, 46);
        Data data = new Data(1);
        float[] samples = data.floats(n, -1, 1);
        short[] out = new short[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            quantize(samples, out, 0.5f + pass % 8 * 0.1f);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
