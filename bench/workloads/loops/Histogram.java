package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Counts the levels of an image. The stores go where the data says, so it stays scalar. */
public class Histogram {
    static int[] histogram(byte[] pixels) {
        int[] counts = new int[256];
        for (byte pixel : pixels) {
            counts[pixel & 0xFF]++;
        }
        return counts;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 65_536, 160_000_000), passes = Scale.of(args, 16_000, 9);
        Data data = new Data(1);
        byte[] pixels = data.bytes(n, 0, 256);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            pixels[pass % n]++;
            sum.add(histogram(pixels)[pass & 0xFF]);
        }
        sum.print();
    }
}
