// More live values than a processor has registers, in locals and on the operand stack, across calls.
package control;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class ManyLiveValues {
    static int call(int x) {
        return new int[] {x}[0] + 1;
    }

    static void locals(int n) {
        int a = n, b = n + 1, c = n + 2, d = n + 3, e = n + 4, f = n + 5, g = n + 6, h = n + 7, i = n + 8, j = n + 9;
        long k = 1, l = 2, m = 3, o = 4, p = 5, q = 6, r = 7, s = 8;
        double t = 1, u = 2, v = 3, w = 4;
        float x = 5, y = 6;
        String first = "first", second = "second";
        for (int trip = 0; trip < n; trip++) {
            a += j; b ^= a; c -= b; d += c * 3; e ^= d >> 1; f += call(e); g -= f; h += g; i ^= h; j += i;
            k += s * a; l ^= k; m -= l; o += m << 3; p ^= o; q += p / 7; r -= q; s += r;
            t += w / 2; u -= t; v += u / 4; w -= v; x += y / 2; y -= x;
            String swap = first;
            first = second;
            second = swap;
        }
        show("locals", a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s, t, u, v, w, x, y, first, second);
    }

    static double stack(int a, long b, double c) {
        return a * 2 - (b * 3 - (c * 4 - (a * 5 - (b * 6 - (c * 7 - (a * 8 - (b * 9 - (c * 10 - (a * 11 - (b * 12
            - (c * 13 - (a * 14 - (b * 15 - (c * 16 - (a * 17 - (b * 18 - (c * 19 - call(a))))))))))))))))));
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            locals(11);
            show("stack", stack(3, 1L << 33, 0.125));
        }
    }
}
