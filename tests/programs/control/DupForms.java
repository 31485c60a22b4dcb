// Assignments used as values, for which javac emits each dup instruction.
package control;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class DupForms {
    static int staticInt;
    static long staticLong;
    int i;
    long l;
    double d;
    Object o;

    static void assign(DupForms self, int[] ints, long[] longs, byte[] bytes, int n) {
        show("dup", staticInt = n, staticInt++, ++staticInt);
        show("dup2", staticLong = n, staticLong--, staticLong <<= 33);
        show("dup_x1", self.i = n, self.i++, self.i *= 3, self.o = "text");
        show("dup2_x1", self.l = n, self.l++, self.d = self.l += 1L << 40, self.d--);
        show("dup_x2", ints[0] = n, ints[0]++, ints[1] += ints[0], bytes[0] += 200, bytes[0] >>>= 1);
        show("dup2_x2", longs[0] = n, longs[0]--, longs[1] = longs[0] *= 1L << 35);
        show("afterwards", staticInt, staticLong, self.i, self.l, self.d, ints, longs, bytes);
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            assign(new DupForms(), new int[2], new long[2], new byte[1], -5);
        }
    }
}
