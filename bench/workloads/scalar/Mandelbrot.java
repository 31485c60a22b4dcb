package scalar;

import support.Checksum;
import support.Scale;

/** Counts escape times over a slow zoom into the Mandelbrot set: double arithmetic in a short loop. */
public class Mandelbrot {
    static final int SIZE = 64;
    static final int LIMIT = 200;

    static int escapeTime(double cr, double ci) {
        double zr = 0, zi = 0;
        int n = 0;
        while (n < LIMIT && zr * zr + zi * zi <= 4) {
            double next = zr * zr - zi * zi + cr;
            zi = 2 * zr * zi + ci;
            zr = next;
            n++;
        }
        return n;
    }

    static long render(double width) {
        long total = 0;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                total += escapeTime(-0.6 + width * (x - SIZE / 2) / SIZE, width * (y - SIZE / 2) / SIZE);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        int frames = Scale.of(args, 1300);
        Checksum sum = new Checksum();
        for (int frame = 0; frame < frames; frame++) {
            sum.add(render(3 - (double) frame / frames));
        }
        sum.print();
    }
}
