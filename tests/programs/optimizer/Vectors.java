// Loops over arrays give the same results when vectorized: at every length around the vector widths, and on overlapping arrays.
package optimizer;

import java.util.Arrays;
import java.util.Random;

public class Vectors {
    static final int MOST = 150;

    static void ints(int[] a, int[] b, int n, int k, int shift) { for (int i = 0; i < n; i++) a[i + shift] = (b[i + 9] * k - i ^ b[i + 9] >> 3) + Integer.rotateLeft(b[i + 9], 5); }
    static void behind(int[] a, int n) { for (int i = 0; i < n; i++) a[i + 3] = a[i] + 1; }
    static void ahead(int[] a, int n) { for (int i = 0; i < n; i++) a[i] = -a[i + 3]; }
    static void twoStores(int[] a, int[] b, int n, int shift) { for (int i = 0; i < n; i++) { a[i + 9] = i; b[i + shift] = -i; } }
    static void longs(long[] a, int[] b, int n) { for (int i = 0; i < n; i++) a[i] = (a[i] << 3 | a[i] >>> 7) + b[i] - (b[i + 1] & 0xffffffffL); }
    static void doubles(double[] a, float[] f, int[] b, int n, double k) { for (int i = 0; i < n; i++) a[i] = -Math.sqrt(Math.abs(a[i] * k - f[i])) / b[i]; }
    static void floats(float[] f, double[] a, int n) { for (int i = 0; i < n; i++) f[i] = (float) a[i] + f[i + 1] * 0.5f; }
    static void onlyFloats(float[] f, int[] b, int n) { for (int i = 0; i < n; i++) f[i] = -f[i] / 3 + b[i]; }
    static void bytes(byte[] x, byte[] y, int n, int k, int shift) { for (int i = 0; i < n; i++) x[i + shift] = (byte) (y[i + 9] + k ^ 0x55); }
    static void averages(byte[] x, short[] s, int n) { for (int i = 0; i < n; i++) x[i] = (byte) ((x[i] & 255) + s[i] >> 1); }
    static void chars(char[] c, byte[] x, int n) { for (int i = 0; i < n; i++) c[i] = (char) (c[i] * 3 + x[i]); }
    static void shorts(short[] s, char[] c, int n) { for (int i = 0; i < n; i++) s[i] -= c[i]; }
    static void flags(boolean[] z, int n, boolean value) { for (int i = 0; i < n; i++) z[i] = value; }
    static void clamp(int[] a, int n) { for (int i = 0; i < n; i++) a[i] = a[i] < 0 ? a[i] + 7 : Math.min(a[i], 1 << 30); }
    static int sum(byte[] x, int n) { int s = 5; for (int i = 0; i < n; i++) s += x[i]; return s; }
    static long longSum(int[] a, int n) { long s = 5; for (int i = 0; i <= n; i++) s -= a[i]; return s; }
    static int count(int[] a, int n) { int s = 0; for (int i = 0; i < n; i++) if (a[i] > a[i + 1]) s++; return s; }
    static int prefixes(int[] a, int n) { int s = 0; for (int i = 0; i < n; i++) a[i] = s += a[i]; return s; }
    static double floatSum(double[] a, int n) { double s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }

    static int several(int[] a, int n) {
        int low = 9, high = -9, mixed = 3, all = -1;
        for (int i = 0; i < n; i++) {
            low = Math.min(low, a[i]);
            high = Math.max(high, a[i]);
            mixed ^= a[i];
            all &= a[i] | 0x7ff0;
        }
        return low + 3 * high + 5 * mixed + 7 * all;
    }

    /** It needs more vectors than there are registers. */
    static void crowded(int[] a, int n, int k) {
        for (int i = 0; i < n; i++) {
            int v = a[i];
            a[i] = (v ^ 1) * (v ^ 2) + (v ^ 3) * (v ^ 4) + (v ^ 5) * (v ^ 6) + (v ^ 7) * (v ^ 8) + (v ^ 9) * (v ^ 10)
                + (v ^ 11) * (v ^ 12) + (v ^ 13) * (v ^ 14) + (v ^ 15) * (v ^ 16) + (v ^ 17) * (v ^ k);
        }
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        int size = MOST + 40;
        int[] a = new int[size], b = new int[size];
        long[] j = new long[size];
        double[] d = new double[size];
        float[] f = new float[size];
        byte[] x = new byte[size], y = new byte[size];
        short[] s = new short[size];
        char[] c = new char[size];
        boolean[] z = new boolean[size];
        long hash = 0;
        for (int round = 0; round < 2 * MOST; round++) {
            int n = round < MOST ? MOST - round % 9 : round - MOST, shift = round % 23;
            for (int i = round % 3; i < size; i += 3) {
                a[i] = random.nextInt();
                j[i] = b[i] = a[i] * 31;
                d[i] = f[i] = i % 50 == 7 ? Float.NaN : a[i] / 1e6f;
                c[i] = (char) (s[i] = (short) (a[i] >> 9));
                x[i] = y[i] = (byte) (a[i] >> 3);
            }
            hash = hash * 31 + count(a, n) + sum(x, n) + longSum(a, n) + several(a, n) + Double.hashCode(floatSum(d, n % 7));
            clamp(a, n);
            ints(a, round % 2 == 0 ? a : b, n, round, shift);
            behind(b, n);
            ahead(a, n);
            longs(j, a, n);
            doubles(d, f, b, n, round);
            floats(f, d, n);
            onlyFloats(f, b, n);
            bytes(x, round % 2 == 0 ? x : y, n, round, shift);
            averages(y, s, n);
            chars(c, x, n);
            shorts(s, c, n);
            flags(z, n, round % 2 == 0);
            crowded(a, n, round);
            hash += prefixes(a, n);
            twoStores(b, round % 3 == 0 ? a : b, n, shift);
            hash += Arrays.deepHashCode(new Object[] {a, b, j, d, f, x, y, s, c, z});
            if (round % 30 == 29) {
                System.out.println(hash);
            }
        }
    }
}
