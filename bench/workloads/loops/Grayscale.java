package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Turns packed RGB pixels grey: shifts, masks and products on ints. */
public class Grayscale {
    static void grayscale(int[] pixels, int[] out) {
        for (int i = 0; i < pixels.length; i++) {
            int r = (pixels[i] >> 16) & 0xFF, g = (pixels[i] >> 8) & 0xFF, b = pixels[i] & 0xFF;
            int grey = (77 * r + 150 * g + 29 * b) >> 8;
            out[i] = 0xFF000000 | grey << 16 | grey << 8 | grey;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 19_200, 20_000_000), passes = Scale.of(args, 13_000, 14);
        Data data = new Data(1);
        int[] pixels = data.ints(n, 0, 1 << 24), out = new int[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            pixels[pass % n] = pass;
            grayscale(pixels, out);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
