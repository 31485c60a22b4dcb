package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Blurs an 8-bit image that lies in one array: a nine-point stencil indexed by y * width + x. */
public class BoxBlur {
    static void blur(byte[] in, byte[] out, int width, int height) {
        for (int y = 1; y < height - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                int total = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        total += in[(y + dy) * width + x + dx] & 0xFF;
                    }
                }
                out[y * width + x] = (byte) (total / 9);
            }
        }
    }

    public static void main(String[] args) {
        int width = Scale.size(args, 256, 8_200), passes = Scale.of(args, 1_400, 2);
        Data data = new Data(1);
        int height = width * 3 / 4;
        byte[] in = data.bytes(width * height, 0, 256), out = new byte[in.length];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            in[pass % in.length]++;
            blur(in, out, width, height);
            sum.add(out[pass % out.length]);
        }
        sum.addAll(out);
        sum.print();
    }
}
