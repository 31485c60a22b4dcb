// Static fields of every type: defaults, stores, and finals that are known only at run time.
package fields;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class StaticFields {
    static boolean z;
    static byte b;
    static char c;
    static short s;
    static int i;
    static long l;
    static float f;
    static double d;
    static Object o;

    static final byte FINAL_BYTE = Byte.parseByte("-7");
    static final char FINAL_CHAR = "\ufffe".charAt(0);
    static final long FINAL_LONG = Long.parseLong("-12345678901");
    static final double FINAL_DOUBLE = FINAL_LONG / 8d;
    static final int[] FINAL_ARRAY = {0};
    static final Object FINAL_NULL = o;

    static void set(int x) {
        z = x < 0;
        b = (byte) x;
        c = (char) x;
        s = (short) x;
        i = x;
        l = (long) x << 31;
        f = x;
        d = -x;
        o = z ? FINAL_ARRAY.clone() : null;
        FINAL_ARRAY[0] = x;
    }

    static void print(String label) {
        show(label, z, b + 0, c + 0, s + 0, i, l, f, d, o, FINAL_ARRAY[0]);
    }

    public static void main(String[] args) {
        print("defaults");
        while (rounds(150)) {
            FINAL_ARRAY[0] = 0;
            for (int x : Edges.INTS) {
                set(x);
                print("set");
            }
            show("finals", FINAL_BYTE + 0, FINAL_CHAR + 0, FINAL_LONG, FINAL_DOUBLE, FINAL_NULL);
        }
    }
}
