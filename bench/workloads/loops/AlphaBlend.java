package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Fades one 8-bit image into another, with a division by 255. */
public class AlphaBlend {
    static void blend(byte[] front, byte[] back, byte[] out, int alpha) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (byte) (((front[i] & 0xFF) * alpha + (back[i] & 0xFF) * (255 - alpha)) / 255);
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 49_152, 60_000_000), passes = Scale.of(args, 5_900, 5);
        Data data = new Data(1);
        byte[] front = data.bytes(n, 0, 256), back = data.bytes(n, 0, 256), out = new byte[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            blend(front, back, out, pass & 0xFF);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
