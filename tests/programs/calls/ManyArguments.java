// Arguments of mixed types arrive in order, through each kind of call and when calls nest in arguments.
package calls;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class ManyArguments {
    interface Receiver {
        double take(byte a, long b, float c, Object d, double e, char f, int g, long h, double i, short j, boolean k,
            float l, int m, long n, Object o, double p, int q, float r, double s, double t, int u, long v);
    }

    static class Printer implements Receiver {
        public double take(byte a, long b, float c, Object d, double e, char f, int g, long h, double i, short j, boolean k,
                float l, int m, long n, Object o, double p, int q, float r, double s, double t, int u, long v) {
            show("received", a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v);
            return e + v;
        }
    }

    static class Shuffler extends Printer {
        @Override
        public double take(byte a, long b, float c, Object d, double e, char f, int g, long h, double i, short j, boolean k,
                float l, int m, long n, Object o, double p, int q, float r, double s, double t, int u, long v) {
            return super.take(a, v, r, o, t, f, u, n, s, j, !k, l, q, h, d, p, m, c, i, e, g, b);
        }
    }

    static long overwrite(long a, int b, long c) {
        a += b;
        b = 0;
        return a * 10 + c + b;
    }

    static double pass(Receiver receiver, int x) {
        long y = x;
        return receiver.take((byte) -1, 2L << 40, 3f, "four", 5d, '6', x, overwrite(y, x, overwrite(1, 2, y)), 9d, (short) -10,
            true, 12f, x + 6, y * 2, null, 16d, 17, 18f, 19d, 20d, x * 3, -22L) + y;
    }

    public static void main(String[] args) {
        while (rounds(1000)) {
            show("results", pass(new Printer(), 7), pass(new Shuffler(), 7));
        }
    }
}
