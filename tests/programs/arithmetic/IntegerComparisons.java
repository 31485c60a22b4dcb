// Every int, long and reference comparison: with a variable, with zero and with other constants.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class IntegerComparisons {
    static int ints(int a, int b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0) | (a > b ? 32 : 0);
    }

    static int longs(long a, long b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0) | (a > b ? 32 : 0);
    }

    static void constants(int i, long l) {
        show("int 0", i, i < 0, i <= 0, i == 0, i != 0, i >= 0, i > 0, 0 < i, 0 >= i);
        show("int", i < 7, 7 < i, i >= 128, -129 >= i, i == -1, i > Integer.MIN_VALUE, i <= Integer.MAX_VALUE, i - 1 < i);
        show("long 0", l, l < 0, l <= 0, l == 0, l != 0, l >= 0, l > 0, 0 < l, 0 >= l);
        show("long", l < 7, 7 < l, l == -1, l == 0xffffffffL, l >= 0x80000000L, 1L << 32 > l, l > Long.MIN_VALUE, l + 1 > l);
    }

    static void references(Object a, Object b) {
        show("reference", a == b, a != b, a == null, null != b);
    }

    public static void main(String[] args) {
        Object[] objects = {null, new Object(), "text"};
        int count = Edges.INTS.length;
        while (rounds(100)) {
            for (int a = 0; a < count; a++) {
                int[] ints = new int[count], longs = new int[count];
                for (int b = 0; b < count; b++) {
                    ints[b] = ints(Edges.INTS[a], Edges.INTS[b]);
                    longs[b] = longs(Edges.LONGS[a], Edges.LONGS[b]);
                }
                show("masks", ints, longs);
                constants(Edges.INTS[a], Edges.LONGS[a]);
                references(objects[a % 3], objects[a / 3 % 3]);
            }
        }
    }
}
