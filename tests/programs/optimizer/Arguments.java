// Arguments and results of every kind pass between the tiers, in registers and beyond them.
// @flags -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,optimizer.Arguments::* -XX:CompileCommand=exclude,optimizer.Arguments::interpreted
package optimizer;

import static support.Rounds.*;

public class Arguments {
    static String interpreted(byte a, double b, long c, float d, String e, int f, char g, short h, boolean i, long j, int k, Object l,
            double m, float n, double o, double p, float q, double r, float s, double t) {
        return "" + a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t;
    }

    static String shuffled(double t, float s, double r, float q, double p, double o, float n, double m, Object l, int k, long j,
            boolean i, short h, char g, int f, String e, float d, long c, double b, byte a) {
        return interpreted(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t);
    }

    static long rotate(int depth, long a, long b, long c, double x, double y) {
        return depth == 0 ? a * 100 + b * 10 + c + (long) (x - y) : rotate(depth - 1, b, c, a, y, x);
    }

    static float half(float x) { return x / 2; }

    static double constant() { return -1.5; }

    static int negative(long x) { return (int) x; }

    static String all(int n) {
        int[] table = {7, 8, 9};
        return shuffled(1.5, 2.5f, n, 4f, 5, 6, 7f, 8, table.length, -n, 1L << 40, true, (short) -2, 'g', n, "e", -0f, -1, 1e300, (byte) -3)
                + rotate(n, 1, 2, 3, 1000, 0) + half(n) + constant() + table[negative(-1L << 32 | 1)];
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            show("all", all(4), all(5));
        }
    }
}
