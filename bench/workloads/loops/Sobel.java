package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the edges in an int[][] image: a stencil with absolute values and a limit. */
public class Sobel {
    static void edges(int[][] p, int[][] out) {
        for (int y = 1; y < p.length - 1; y++) {
            for (int x = 1; x < p[y].length - 1; x++) {
                int gx = p[y - 1][x + 1] + 2 * p[y][x + 1] + p[y + 1][x + 1] - p[y - 1][x - 1] - 2 * p[y][x - 1] - p[y + 1][x - 1];
                int gy = p[y + 1][x - 1] + 2 * p[y + 1][x] + p[y + 1][x + 1] - p[y - 1][x - 1] - 2 * p[y - 1][x] - p[y - 1][x + 1];
                out[y][x] = Math.min(255, Math.abs(gx) + Math.abs(gy));
            }
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 160, 4_200), passes = Scale.of(args, 3_900, 10);
        Data data = new Data(1);
        int[][] image = data.intMatrix(n, n, 60, 180), out = new int[n][n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            image[pass % n][n / 2] = pass & 0xFF;
            edges(image, out);
            sum.add(out[pass % n][n / 2 + 1]);
        }
        sum.addAll(out[1]);
        sum.addAll(out[n / 2]);
        sum.print();
    }
}
