package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Computes C = alpha * A * B + beta * C on double[][], in the order i, k, j. */
public class Gemm {
    static final int INNER = 70, COLUMNS = 110;

    static void gemm(double alpha, double[][] a, double[][] b, double beta, double[][] c) {
        for (int i = 0; i < c.length; i++) {
            for (int j = 0; j < c[i].length; j++) {
                c[i][j] *= beta;
            }
            for (int k = 0; k < b.length; k++) {
                for (int j = 0; j < c[i].length; j++) {
                    c[i][j] += alpha * a[i][k] * b[k][j];
                }
            }
        }
    }

    public static void main(String[] args) {
        int rows = Scale.size(args, 60, 72_000), passes = Scale.of(args, 1_800, 2);
        Data data = new Data(1);
        double[][] a = data.doubleMatrix(rows, INNER), b = data.doubleMatrix(INNER, COLUMNS), c = new double[rows][COLUMNS];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            gemm(1.5, a, b, 0.5, c);
            sum.add(c[pass % rows][pass % COLUMNS]);
        }
        sum.addAll(c[0]);
        sum.addAll(c[rows - 1]);
        sum.print();
    }
}
