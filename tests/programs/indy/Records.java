// The toString, equals and hashCode that ObjectMethods makes for records.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Records {
    sealed interface Shape permits Point, Mixed, Empty {}
    record Point(int x, int y) implements Shape {}
    record Mixed(boolean z, char c, long l, double d, String s, Point p) implements Shape {}
    record Empty() implements Shape {}

    static Mixed mixed(double d, String s) {
        return new Mixed(true, 'c', 1L << 40, d, s, new Point(1, -2));
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (Shape shape : new Shape[] {new Point(1, 2), mixed(0.5, null), new Empty()}) {
                show(shape.toString(), shape.hashCode(), shape.equals(new Point(1, 2)), shape.equals(null));
            }
            show("NaN, zeros, strings", mixed(Double.NaN, "s").equals(mixed(Double.NaN, new String("s"))),
                mixed(0d, "s").equals(mixed(-0d, "s")), mixed(1, "s").equals(mixed(1, null)));
        }
    }
}
