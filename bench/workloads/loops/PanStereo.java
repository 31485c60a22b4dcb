package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Sets the volume of each channel of interleaved stereo: a counter that steps by 2. */
public class PanStereo {
    static void pan(short[] in, short[] out, int left, int right) {
        for (int i = 0; i < in.length; i += 2) {
            out[i] = (short) (in[i] * left >> 8);
            out[i + 1] = (short) (in[i + 1] * right >> 8);
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 44_100, 40_000_000), passes = Scale.of(args, 27_000, 37);
        Data data = new Data(1);
        short[] in = data.shorts(n, -30_000, 30_000), out = new short[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            pan(in, out, pass % 200 + 20, 220 - pass % 200);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
