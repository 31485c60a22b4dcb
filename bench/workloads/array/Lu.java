package array;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Finds determinants by LU factorization with partial pivoting: row operations that vectorize. */
public class Lu {
    static final int SIZE = 100;

    /** Factors the matrix in place. */
    static double determinant(double[][] a) {
        int n = a.length;
        double determinant = 1;
        for (int k = 0; k < n; k++) {
            int best = k;
            for (int i = k + 1; i < n; i++) {
                if (Math.abs(a[i][k]) > Math.abs(a[best][k])) {
                    best = i;
                }
            }
            double[] pivot = a[best];
            a[best] = a[k];
            a[k] = pivot;
            determinant *= best == k ? pivot[k] : -pivot[k];
            for (int i = k + 1; i < n; i++) {
                double[] row = a[i];
                double factor = row[k] /= pivot[k];
                for (int j = k + 1; j < n; j++) {
                    row[j] -= factor * pivot[j];
                }
            }
        }
        return determinant;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 8200);
        Rng rng = new Rng(2);
        double[] entries = rng.doubles(SIZE * SIZE);
        double[][] matrix = new double[SIZE][SIZE];
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            entries[rng.nextInt(entries.length)] = rng.nextDouble();
            for (int i = 0; i < SIZE; i++) {
                System.arraycopy(entries, i * SIZE, matrix[i], 0, SIZE);
            }
            sum.add(determinant(matrix));
        }
        sum.print();
    }
}
