package loops;

import java.util.Arrays;
import support.Checksum;
import support.Data;
import support.Scale;

/** Computes y = A'(Ax) on a double[][]: for each row, a sum in order and then a map. */
public class Atax {
    static void atax(double[][] a, double[] x, double[] y) {
        Arrays.fill(y, 0);
        for (int i = 0; i < a.length; i++) {
            double product = 0;
            for (int j = 0; j < x.length; j++) {
                product += a[i][j] * x[j];
            }
            for (int j = 0; j < y.length; j++) {
                y[j] += a[i][j] * product;
            }
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 160, 4_400), passes = Scale.of(args, 15_000, 24);
        Data data = new Data(1);
        double[][] a = data.doubleMatrix(n, n);
        double[] x = data.doubles(n), y = new double[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            x[pass % n] += 0.5;
            atax(a, x, y);
            sum.add(y[pass % n]);
        }
        sum.addAll(y);
        sum.print();
    }
}
