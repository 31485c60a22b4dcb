// Reading and writing fields through Field, with its conversions and its access checks.
package reflection;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.reflect.Field;

public class FieldAccess {
    static class Lazy {
        static final int CONSTANT = 7;
        static final String TEXT = "constant";
        static long initialized = 1L << 40;
    }

    record Point(int x) {}

    private byte b = -1;
    private volatile double d;
    private final int[] fixed = {1};

    public static void main(String[] args) throws ReflectiveOperationException {
        Field b = FieldAccess.class.getDeclaredField("b"), d = FieldAccess.class.getDeclaredField("d");
        Field fixed = FieldAccess.class.getDeclaredField("fixed"), constant = Lazy.class.getDeclaredField("CONSTANT");
        Field x = Point.class.getDeclaredField("x");
        show("statics", Lazy.class.getDeclaredField("initialized").get(null), constant.get(null), Lazy.class.getDeclaredField("TEXT").get(null));
        thrown("final", () -> fixed.set(new FieldAccess(), null));
        fixed.setAccessible(true);
        constant.setAccessible(true);
        x.setAccessible(true);
        while (rounds(WARM)) {
            FieldAccess o = new FieldAccess();
            d.setInt(o, 3);
            fixed.set(o, new int[] {2});
            show("values", b.get(o), b.getLong(o), d.get(o), o.d, fixed.get(o));
            thrown("narrowing", () -> b.setInt(o, 1));
            thrown("wrong object", () -> b.get("text"));
        }
        thrown("static final", () -> constant.set(null, 8));
        thrown("record component", () -> x.set(new Point(1), 2));
        thrown("private elsewhere", () -> String.class.getDeclaredField("value").get("text"));
        thrown("package not opened", () -> String.class.getDeclaredField("value").setAccessible(true));
    }
}
