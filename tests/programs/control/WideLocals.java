// A method with more than 256 local slots, whose last variables need the wide prefix.
package control;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class WideLocals {
    static void wide(int n) {
        long a0 = n, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
        long c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9;
        long e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9;
        long g0, g1, g2, g3, g4 = 64, g5, g6, g7, g8, g9, h0, h1, h2, h3, h4, h5, h6, h7, h8, h9;
        long i0, i1, i2, i3, i4, i5, i6, i7, i8, i9, j0, j1, j2, j3, j4, j5, j6, j7, j8, j9;
        long k0, k1, k2, k3, k4, k5, k6, k7, k8, k9, l0, l1, l2, l3, l4, l5, l6, l7, l8, l9;
        long m0, m1, m2, m3, m4, m5, m6, straddlesSlot256 = -1, m8, m9;
        int i = 0;
        long l = 1L << 40;
        float f = 0.5f;
        double d = 0.25;
        int[] array = {0};
        for (int trip = 0; trip < n; trip++) {
            i -= 1000;
            l += i + a0;
            f += trip;
            d -= f;
            straddlesSlot256 ^= l;
            array = new int[] {array[0] + i};
        }
        show("low and wide locals", n, a0, g4, straddlesSlot256, i, l, f, d, array);
    }

    public static void main(String[] args) {
        wide(20_000);
        while (rounds(HOT)) {
            wide(3);
        }
    }
}
