package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Relaxes a plate by Jacobi's method: a five-point stencil from one double[][] to another. */
public class Jacobi {
    static void step(double[][] a, double[][] b) {
        int n = a.length;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                b[i][j] = 0.2 * (a[i][j] + a[i][j - 1] + a[i][j + 1] + a[i + 1][j] + a[i - 1][j]);
            }
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 130, 3_200), passes = Scale.of(args, 13_000, 20);
        Data data = new Data(1);
        double[][] a = data.doubleMatrix(n, n), b = data.doubleMatrix(n, n);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            step(a, b);
            step(b, a);
            sum.add(a[pass % n][n / 2]);
        }
        sum.addAll(a[1]);
        sum.addAll(a[n / 2]);
        sum.print();
    }
}
