// Arrays of two dimensions that are made all at once: empty ones, those too large for a buffer, and those that are kept across collections.
// @gcstress 500
package optimizer;

import static support.Rounds.*;

import java.util.Arrays;

public class Matrices {
    static final Object[] kept = new Object[64];

    static int make(int rows, int columns) {
        byte[][] bytes = new byte[rows][columns];
        double[][] reals = new double[rows][columns];
        int[][][] deep = new int[rows][columns][];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                bytes[i][j] -= i + j + 1;
                reals[i][j] += i - j;
                if (i == j) deep[i][j] = new int[] {i};
            }
        }
        kept[(rows + columns) & 63] = new Object[] {bytes, reals, deep};
        return Arrays.deepHashCode(kept);
    }

    static int rows(int rows, int columns) {
        return new String[rows][columns].length;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 300; i++) sum = 31 * sum + make(i % 11, i % 9);
        show("small", sum);
        show("large", make(100, 100), make(5000, 0), make(0, Integer.MAX_VALUE), make(1, 5000));
        while (rounds(WARM)) show("rows", rows(9, 2), rows(0, 0));
        attempt("negative rows", () -> rows(-1, 2));
        attempt("negative columns", () -> rows(0, -2));
    }
}
