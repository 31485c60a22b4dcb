// Every conversion: narrowing wraps for integers, saturates for floating point, and takes NaN to 0.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class Conversions {
    static final double[] FRACTIONS = {
        0.5, -0.5, 0.99999999999, -1.99, 300.7, 2147483647.5, 2147483648d, -2147483648.5, -2147483649d, 2147483520d,
        0x1p63, -0x1p63, 0x1.fffffffffffffp62, 1e19, -1e19, 1e39, 1e-46, 0x1p-150, 0x1.000001p0, 0x1.0000010000001p0,
    };

    // Going to float by way of double rounds the first two wrongly.
    static final long[] TIES = {0x4000004000000001L, -0x4000004000000001L, (1L << 53) + 1, (1L << 53) + 3, (1 << 24) + 1};

    static void fromInt(int a) {
        show("int", a, (byte) a, (int) (char) a, (short) a, (long) a, (float) a, (double) a, (int) (char) (byte) a);
    }

    static void fromLong(long a) {
        show("long", a, (int) a, (long) (int) a, (float) a, (double) a, (int) a == 0, (int) a < 0);
    }

    static void fromDouble(double d) {
        float f = (float) d;
        show("double", d, (int) d, (long) d, (byte) d, (int) (char) d);
        show("float", f, (int) f, (long) f, (short) f, (double) f);
    }

    public static void main(String[] args) {
        while (rounds(150)) {
            for (int a : Edges.INTS) fromInt(a);
            for (long a : Edges.LONGS) fromLong(a);
            for (long a : TIES) fromLong(a);
            for (double a : Edges.DOUBLES) fromDouble(a);
            for (double a : FRACTIONS) fromDouble(a);
        }
    }
}
