// Each shape of loop that the vectorizer knows gives the same results as scalar code: at many lengths, on edge values, with
// its arrays the same or not, and when it runs off their ends. A comment before a loop is part of the remark that it must get.
package optimizer;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

public class VectorShapes {
    static final int SIZE = 800, WARM = 190, ROWS = 200;

    static int[] a, b, c;
    static long[] wide;
    static byte[] x, y;
    static short[] s;
    static char[] text;
    static float[] f, g;
    static double[] d, e;
    static double[][] m;
    static String string;
    static ByteBuffer buffer;
    static int field;

    // is vectorized
    static void brighten(int n, int k) { for (int i = 0; i < n; i++) y[i] = (byte) Math.max(0, Math.min(255, (x[i] & 255) + k)); }
    // is vectorized
    static void mix(int n) { for (int i = 0; i < n; i++) { int v = s[i] + (x[i] << 8); s[i] = (short) (v < -32768 ? -32768 : v > 32767 ? 32767 : v); } }
    // is vectorized
    static void divide(int n, int k) { for (int i = 0; i < n; i++) c[i] = a[i] / 7 + a[i] % 16 + (x[i] & 255) / 9 + a[i] / (k | 1); }
    // is vectorized
    static void convert(int n) { for (int i = 0; i < n; i++) { c[i] = (int) f[i] ^ (int) (d[i] * 1e3); e[i] = wide[i] + (long) (d[i] / 1e9); } }
    // is vectorized
    static void clampFloats(int n) { for (int i = 0; i < n; i++) g[i] = Math.max(0f, f[i]) + Math.min(f[i], g[i]) + (f[i] < 1 ? -f[i] : Math.abs(g[i])); }
    // is vectorized
    static void eitherStore(int n, int k) { for (int i = 0; i < n; i++) if (x[i] > k) c[i] = i; else c[i] = a[i]; }
    // is vectorized
    static void someBytes(int n) { for (int i = 0; i < n; i++) if (x[i] >= 'a' && x[i] <= 'z' || x[i] < -60) y[i] -= 32; }
    static void someDoubles(int n) { for (int i = 0; i < n; i++) if (d[i] > e[i]) e[i] = d[i] / 2; }
    // is vectorized
    static void descending(int n, int k) { for (int i = n + 40; i >= 40; i--) c[i] = Math.max(c[i], b[i - (k & 31)] + i); }
    // is vectorized
    static void reverse(int n) { for (int i = 0, j = 2 * n; i < j; i++, j--) { int t = c[i]; c[i] = c[j]; c[j] = t; } }
    // is vectorized
    static void luma(int n) { for (int i = 0; i < n; i++) s[i] = (short) (77 * (x[3 * i] & 255) + 150 * (x[3 * i + 1] & 255) >> 8); }
    // is vectorized
    static void pairs(int n) { for (int i = 0; i < 2 * n; i += 2) { int v = s[i]; s[i] = (short) (s[i + 1] * 3 >> 2); s[i + 1] = (short) -v; } }
    // is vectorized
    static void channels(int n) { for (int i = 0; i < 3 * n; i += 3) { g[i] += f[i] * 2; g[i + 1] += f[i + 1] * 3; g[i + 2] += f[i + 2] * 5; } }
    // is vectorized
    static void longCounter(int n) { for (long i = 0; i != n; i++) c[(int) i] += (int) i; }
    // is vectorized
    static void edges(int n, int k) { for (int i = 0; i < n; i++) c[i] = i >= (k & 15) ? a[i - (k & 15)] + 1 : a[i]; }

    // is vectorized
    static long sums(int n) { long t = 0; int u = 0; for (int i = 0; i < n; i++) { t += x[i] + (long) text[i]; u += s[i] * y[i] + Math.abs(x[i] - y[i]); } return t ^ u; }
    // is vectorized
    static int count(int n, int k) { int t = 0; for (int i = 0; i < n; i++) if (x[i] == k || d[i] < k) t++; return t; }
    // is vectorized
    static int bits(int n) { int t = 0; for (int i = 0; i < n; i++) t += Long.bitCount(wide[i] ^ wide[i + 1]); return t; }
    // is vectorized
    static double extremes(int n) { double high = 0; float low = 9; for (int i = 0; i < n; i++) { high = Math.max(high, d[i]); if (f[i] < low) low = f[i]; } return high / low; }
    // is vectorized
    static int hash(int n) { int h = 7; for (int i = 0; i < n; i++) h = 31 * h + string.charAt(i); return h; }
    // is vectorized
    static int lastAbove(int n, int k) { int at = -1; for (int i = 0; i < n; i++) if (s[i] > k) at = i; return at; }
    // is vectorized
    static int words(int n) { int t = 0; boolean inside = false; for (int i = 0; i < n; i++) { if (text[i] == ' ') inside = false; else if (!inside) { inside = true; t++; } } return t; }
    // is vectorized
    static void toField(int n) { for (int i = 0; i < n; i++) if (a[i] > 0) field += x[i]; }
    // added up one lane at a time
    static double lengths(int n) { double t = 0; for (int i = 0; i < n; i++) t += Math.sqrt(Math.abs(d[i])) / (i + 1); return t; }
    // is vectorized
    static void prefixes(int n) { for (int i = 1; i < n; i++) c[i] = c[i - 1] + a[i]; }
    // is vectorized
    static void editRow(int n, int k) { c[0] = k; for (int i = 1; i < n; i++) c[i] = Math.min(Math.min(c[i - 1], s[i]) + 1, s[i - 1] + (text[i] == ' ' ? 0 : 1)); }
    // is vectorized
    static int fillGaps(int n) { for (int i = 1; i < n; i++) s[i] = x[i] > 0 ? x[i] : s[i - 1]; return s[n / 2]; }
    static int negativeDivisor(int n) { int t = 0; for (int i = 0; i < n; i++) if ((x[i] & 255) / -3 < -40) t++; return t; }
    // is vectorized
    static int checksum(int n) { byte t = 5; for (int i = 0; i < n; i++) t += x[i]; return t; }
    // is vectorized
    static int neighbours(int n) { int t = 0; for (int i = 0; i < n; i++) t += a[Math.max(i - 1, 0)] ^ a[(i + 1) % n]; return t; }
    // is vectorized
    static int filter(int n) { int kept = 0; for (int i = 0; i < n; i++) if (x[i] > 0) y[kept++] = x[i]; return kept; }

    // is vectorized
    static int find(int n, int k) { for (int i = 0; i < n; i++) if (x[i] == k) return i; return -1; }
    // is vectorized
    static int findLast(int n, int k) { for (int i = n - 1; i >= 0; i--) if (a[i] == k) return i; return -1; }
    // but for a rare path
    static int seldom(int n) { int h = 0; for (int i = 0; i < n; i++) if ((x[i] & 63) == 7) h = h * h + i; return h; }
    static int argMax(int n) { int at = 0, best = Integer.MIN_VALUE; for (int i = 0; i < n; i++) if (b[i] > best) { best = b[i]; at = i; } return at; }
    // is vectorized
    static int inBuffer(int n) { int t = 0; for (int i = 0; i < n; i++) { t += buffer.getInt(4 * i); buffer.putInt(4 * i, i); } return t; }

    // across the loop around it
    static void taps(int n, int k) { for (int i = 0; i < n; i++) { float t = 0; for (int j = 0; j < (k & 15); j++) t += f[i + j] * f[j]; g[i] = t; } }
    // across the loop around it
    static void columns(int n, int k) { for (int i = 0; i < n; i++) for (int j = 0; j < (k & 15); j++) e[i] += m[j][i] * d[j]; }
    // loaded one at a time
    static void rows(int n, int k) { for (int i = 0; i < n; i++) { double t = 0; for (int j = 0; j < (k & 31); j++) t += m[i][j] * d[j]; e[i] = t; } }

    // which Java does in order
    static double dot(int n) { double t = 0; for (int i = 0; i < n; i++) t += d[i] * e[i]; return t; }
    // an index depends on data
    static void histogram(int n) { for (int i = 0; i < n; i++) c[x[i] & 255]++; }
    // each trip needs a result of the one before
    static int fnv(int n) { int h = 1; for (int i = 0; i < n; i++) h = (h ^ x[i]) * 16777619; return h; }
    // but not to every element
    static void everyOther(int n) { for (int i = 0; i < n; i++) c[2 * i] = i; }

    static double run(int shape, int n, int k) {
        switch (shape) {
            case 0 -> brighten(n, k);
            case 1 -> mix(n);
            case 2 -> divide(n, k);
            case 3 -> convert(n);
            case 4 -> clampFloats(n);
            case 5 -> eitherStore(n, k);
            case 6 -> someBytes(n);
            case 7 -> someDoubles(n);
            case 8 -> descending(n, k);
            case 9 -> reverse(n);
            case 10 -> luma(n);
            case 11 -> pairs(n);
            case 12 -> longCounter(n);
            case 13 -> edges(n, k);
            case 14 -> toField(n);
            case 15 -> prefixes(n);
            case 16 -> editRow(n, k);
            case 17 -> taps(n, k);
            case 18 -> columns(n, k);
            case 19 -> rows(n, k);
            case 20 -> histogram(n);
            case 21 -> everyOther(n);
            case 22 -> channels(n);
            default -> { return result(shape - 23, n, k); }
        }
        return field;
    }

    static final int SHAPES = 43;

    static double result(int shape, int n, int k) {
        return switch (shape) {
            case 0 -> sums(n) % 1000003;
            case 1 -> count(n, k);
            case 2 -> bits(n);
            case 3 -> extremes(n);
            case 4 -> hash(n);
            case 5 -> lastAbove(n, k);
            case 6 -> words(n);
            case 7 -> lengths(n);
            case 8 -> filter(n);
            case 9 -> find(n, k);
            case 10 -> findLast(n, k);
            case 11 -> argMax(n);
            case 12 -> inBuffer(n);
            case 13 -> dot(n);
            case 14 -> seldom(n);
            case 15 -> fillGaps(n);
            case 16 -> negativeDivisor(n);
            case 17 -> checksum(n);
            case 18 -> neighbours(n);
            default -> fnv(n);
        };
    }

    static final int[] EDGES = {0, 1, -1, 127, 128, 255, 256, -128, -129, 32767, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final double[] ODD = {Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, -1e300, 0x1p31, 0x1p63};

    static void fill(Random random, boolean wild) {
        a = new int[SIZE]; b = new int[SIZE]; c = new int[SIZE]; wide = new long[SIZE]; x = new byte[SIZE]; y = new byte[SIZE];
        s = new short[SIZE]; text = new char[SIZE]; f = new float[SIZE]; g = new float[SIZE]; d = new double[SIZE]; e = new double[SIZE];
        for (int i = 0, v = random.nextInt(); i < SIZE; i++, v = v * 1103515245 + 12345) {
            a[i] = wild && i % 5 == 0 ? EDGES[(v >>> 8) % EDGES.length] : v;
            b[i] = v >> 9;
            wide[i] = (long) v * b[i];
            y[i] = (byte) (s[i] = (short) (v >> 11));
            x[i] = (byte) (v >> 24);
            text[i] = (char) (v >>> 29 == 0 ? ' ' : 'a' + (v >>> 28));
            f[i] = (float) (d[i] = wild && v >>> 26 == 0 ? ODD[i % ODD.length] : v / 1e5);
            g[i] = (float) (e[i] = b[i] / 300.0);
        }
        string = new String(text);
        buffer = ByteBuffer.wrap(y);
        m = new double[ROWS][];
        for (int i = 0; i < ROWS; i++) {
            m[i] = i % 2 == 0 ? d : m[0].clone();
        }
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long[] hashes = new long[SHAPES];
        for (int round = 0; round < 110; round++) {
            boolean wild = round >= 60;
            if (round == 0 || wild) {
                fill(random, wild);
            }
            if (wild && round % 3 == 0) {
                c = b = a; y = x; g = f; e = d;
            }
            int n = !wild ? WARM : round > 106 ? SIZE + 1 : round % 2 == 0 ? round - 60 : random.nextInt(ROWS);
            int k = wild && round % 4 == 0 ? EDGES[round % EDGES.length] : wild ? a[random.nextInt(ROWS)] >> round % 2 * 24 : 30;
            for (int shape = 0; shape < SHAPES; shape++) {
                try {
                    hashes[shape] = hashes[shape] * 31 + Double.hashCode(run(shape, n, k));
                } catch (IndexOutOfBoundsException outside) {
                    hashes[shape]++;
                }
                if (wild && shape % 8 == 5) {
                    hashes[shape] += Arrays.deepHashCode(new Object[] {c, wide, y, s, g, e});
                }
            }
        }
        for (long hash : hashes) {
            System.out.println(hash);
        }
    }
}
