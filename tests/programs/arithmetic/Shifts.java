// Shifts use only the low five or six bits of the distance, whether it is a variable or a constant.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class Shifts {
    static final int[] DISTANCES = {0, 1, 31, 32, 33, 63, 64, 65, -1, -32, Integer.MIN_VALUE};

    static void byVariable(int i, long l, int n) {
        show("n << >> >>>", n, i << n, i >> n, i >>> n, l << n, l >> n, l >>> n);
        show("constant shifted", 1 << n, -1 >>> n, 1L << n, Long.MIN_VALUE >> n, n << n);
    }

    static void byConstant(int i, long l) {
        show("int", i, i << 0, i << 1, i << 31, i << 32, i << -1, i >> 1, i >> 31, i >> 33, i >>> 0, i >>> 31, i >>> 32);
        show("long", l, l << 1, l << 32, l << 63, l << 64, l >> 31, l >> 32, l >> -1, l >>> 1, l >>> 32, l >>> 65);
        show("combined", i << 7 | i >>> 25, l << 13 | l >>> 51, i << 24 >> 24, (long) (i >>> 0), (int) (l >>> 32), (byte) i >>> 4);
    }

    public static void main(String[] args) {
        while (rounds(40)) {
            for (int i = 0; i < Edges.INTS.length; i++) {
                byConstant(Edges.INTS[i], Edges.LONGS[i]);
                for (int n : DISTANCES) {
                    byVariable(Edges.INTS[i], Edges.LONGS[i], n);
                }
            }
        }
    }
}
