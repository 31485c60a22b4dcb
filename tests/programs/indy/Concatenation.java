// String concatenation through StringConcatFactory, with every type and both string encodings.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.util.List;

public class Concatenation {
    static void concatenate(boolean z, byte b, char c, int i, long l, float f, double d, String s, Object o) {
        show("pairs", s + s, s + i, "" + c, o + "!");
        show("all", z + "|" + b + "|" + c + "|" + i + "|" + l + "|" + f + "|" + d + "|" + s + "|" + o);
        show("the recipe's own tags", ("\1" + i + "\2").replace('\1', '<').replace('\2', '>'));
    }

    public static void main(String[] args) {
        Object nullText = new Object() {
            @Override public String toString() { return null; }
        };
        while (rounds(WARM)) {
            concatenate(true, (byte) -1, 'é', Integer.MIN_VALUE, Long.MIN_VALUE, 1.5f, -0d, "latin", List.of(1));
            concatenate(false, (byte) 0, '€', 0, 1L << 40, Float.NaN, 1e10, null, nullText);
        }
    }
}
