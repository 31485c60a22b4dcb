package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Mixes two 16-bit tracks, and clips the sum with two ifs. */
public class MixAudio {
    static void mix(short[] a, short[] b, short[] out) {
        for (int i = 0; i < out.length; i++) {
            int sample = a[i] + b[i];
            if (sample > Short.MAX_VALUE) {
                sample = Short.MAX_VALUE;
            } else if (sample < Short.MIN_VALUE) {
                sample = Short.MIN_VALUE;
            }
            out[i] = (short) sample;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 22_050, 30_000_000), passes = Scale.of(args, 31_000, 35);
        Data data = new Data(1);
        short[] voice = data.shorts(n, -18_000, 18_000), music = data.shorts(n, -18_000, 18_000), out = new short[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            voice[pass % n] /= 2;
            mix(voice, music, out);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
