// What the optimizer does without Go: small matrices, checked copies, casts, and knowing the caller of a method that asks.
package optimizer;

import static support.Rounds.*;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.Arrays;

public class Expansions {
    static class Other {
        static String who() { return MethodHandles.lookup().lookupClass().getSimpleName(); }
    }

    static String matrix(int columns) {
        long[][] m = new long[3][columns];
        Object[][][] deeper = new String[2][columns][];
        m[1][columns - 1] = 7;
        return Arrays.deepToString(m) + Arrays.deepToString(deeper) + deeper[0].getClass().getName() + new int[0][columns].length;
    }

    static String copy(Object[] from, Object to) {
        try {
            System.arraycopy(from, 1, to, 0, from.length - 1);
        } catch (ArrayStoreException e) {
            return Array.getLength(to) + " " + Array.get(to, 0) + " " + Array.get(to, 1) + " " + e.getMessage();
        }
        return Arrays.toString((Object[]) to);
    }

    static int cast(Object number, Object text, Object row) {
        return (Integer) number + ((CharSequence) text).length() + ((Comparable<?>[]) row).length;
    }

    public static void main(String[] args) {
        Object[] texts = {1, "a", null, "c"}, mixed = {null, 1, 2.0, "c"};
        while (rounds(HOT)) {
            show("matrix", matrix(1), matrix(2));
            show("copy", copy(texts, new String[4]), copy(texts, new CharSequence[3]), copy(mixed, new Comparable<?>[3]));
            show("refused", copy(mixed, new Number[3]), copy(mixed, new Integer[3]), copy(mixed, new int[3]));
            show("cast", cast(1, "a", new String[2]));
            show("caller", Other.who(), MethodHandles.lookup().lookupClass().getSimpleName());
        }
        attempt("null number", () -> cast(null, "a", new String[2]));
        attempt("null text", () -> cast(1, null, new String[2]));
        attempt("null row", () -> cast(1, "a", null));
        attempt("negative", () -> matrix(-1));
        attempt("no array", () -> Array.getLength("text"));
    }
}
