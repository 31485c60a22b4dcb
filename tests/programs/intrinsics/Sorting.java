// Arrays of numbers sort alike at every length and in every shape, and what lies outside the range stays.
package intrinsics;

import java.util.Arrays;
import java.util.Random;

public class Sorting {
    static final double[] ODD = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE};

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int shape = 0; shape < 4; shape++) {
            long sum = 0;
            for (int n = 2; n < 700; n += 7) {
                int[] ints = new int[n];
                long[] longs = new long[n];
                float[] floats = new float[n];
                double[] doubles = new double[n];
                for (int i = 0; i < n; i++) {
                    longs[i] = shape == 0 ? random.nextLong() : shape == 1 ? random.nextInt(5) - 2 : shape == 2 ? i % 200 - 50 : -i;
                    ints[i] = (int) longs[i];
                    doubles[i] = shape < 2 && i % 9 == 0 ? ODD[random.nextInt(ODD.length)] : longs[i] / 3.0;
                    floats[i] = (float) doubles[i];
                }
                Arrays.sort(ints, 1, n - 1);
                Arrays.sort(longs);
                Arrays.sort(floats);
                Arrays.sort(doubles, n / 8, n);
                sum = sum * 31 + Arrays.hashCode(ints) + 3L * Arrays.hashCode(longs) + 5L * Arrays.hashCode(floats) + 7L * Arrays.hashCode(doubles);
            }
            System.out.println(shape + " " + sum);
        }
    }
}
