package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Takes the brightness of interleaved RGB bytes: loads with a stride of 3. */
public class Luma {
    static void luma(byte[] rgb, byte[] out) {
        for (int i = 0; i < out.length; i++) {
            int r = rgb[3 * i] & 0xFF, g = rgb[3 * i + 1] & 0xFF, b = rgb[3 * i + 2] & 0xFF;
            out[i] = (byte) ((66 * r + 129 * g + 25 * b + 128 >> 8) + 16);
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 32_768, 40_000_000), passes = Scale.of(args, 9_200, 12);
        Data data = new Data(1);
        byte[] rgb = data.bytes(3 * n, 0, 256), out = new byte[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            rgb[pass % n]++;
            luma(rgb, out);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
