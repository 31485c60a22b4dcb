// Integer instructions with a constant on either side, in every size of immediate.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class ConstantOperands {
    static void ints(int a) {
        show("int +", a, a + 0, a + 1, a + -1, a + 127, a + 128, a + 4096, 32768 + a, a + Integer.MIN_VALUE);
        show("int -", a - 1, a - 128, a - -128, a - Integer.MIN_VALUE, 0 - a, 1 - a, 70000 - a);
        show("int *", a * 0, a * 1, a * -1, a * 2, a * 3, 9 * a, a * 31, a * -8, a * 65537, a * Integer.MIN_VALUE);
        show("int & | ^", a & 0, a & -1, a & 0xff, 0xffff & a, a & -16, a | 1, a | 0x80000000, a ^ -1, 0x5a5a5a5b ^ a);
    }

    static void longs(long a) {
        show("long +", a, a + 1, a + -1, a + 0x7fffffffL, a + 0x80000000L, -0x80000001L + a, a + Long.MIN_VALUE);
        show("long -", a - 1, a - -0x80000000L, a - 0x80000000L, a - Long.MIN_VALUE, 0 - a, (1L << 40) - a);
        show("long *", a * 0, a * -1, a * 5, a * 0x80000000L, (1L << 32) * a, a * 0x9e3779b97f4a7c15L);
        show("long & | ^", a & 0xff, a & 0xffffffffL, a & -0x80000000L, a | 0x80000000L, a ^ -1, a ^ 0xffffffff00000000L);
    }

    static void increments(int a) {
        show("iinc", a++, ++a, a--, a += 127, a += 128, a -= 128, a -= 129, a += 32767, a -= 32768, a += 32768);
    }

    public static void main(String[] args) {
        while (rounds(120)) {
            for (int i = 0; i < Edges.INTS.length; i++) {
                ints(Edges.INTS[i]);
                longs(Edges.LONGS[i]);
                increments(Edges.INTS[i]);
            }
        }
    }
}
