// Library methods that the optimizer expands for constant arguments give what the methods do, once the other arguments turn bad.
package optimizer;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntFunction;

public class Expansions {
    static class Base { long wide; Object link; }

    static final class Cell extends Base implements Cloneable {
        boolean flag;
        byte small;
        double real;

        Cell copy() {
            try {
                return (Cell) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static final class Sole {
        Object copy() {
            try {
                return clone();
            } catch (CloneNotSupportedException e) {
                return "refused";
            }
        }
    }

    enum Suit { CLUBS, HEARTS, SPADES }

    static final VarHandle SMALL, LINK;
    static final MethodHandle GUARDED;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            SMALL = lookup.findVarHandle(Cell.class, "small", byte.class);
            LINK = lookup.findVarHandle(Base.class, "link", Object.class);
            MethodHandle isTame = lookup.findStatic(Expansions.class, "isTame", MethodType.methodType(boolean.class, int.class));
            MethodHandle negate = lookup.findStatic(Math.class, "negateExact", MethodType.methodType(int.class, int.class));
            GUARDED = MethodHandles.guardWithTest(isTame, MethodHandles.identity(int.class), negate);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static final int ROUNDS = 400;
    static final Object[] ODD = {"text", null, 7, new int[0], new String[0], new StringBuilder(), Suit.CLUBS};

    static boolean isTame(int round) { return round < ROUNDS - 40; }
    static Object object(int round) { return isTame(round) ? "text" : ODD[round % ODD.length]; }

    static String copied(int round) {
        int[] a = {1, 2, 3, 4, 5, 6}, to = isTame(round) || round % 9 != 0 ? a : null;
        int at = isTame(round) ? round % 3 : round % 11 == 0 ? Integer.MAX_VALUE : round % 11 - 3;
        try {
            System.arraycopy(a, 1, to, at, 3);
        } catch (RuntimeException e) {
            a[5] = e.getClass().getName().length();
        }
        System.arraycopy(a, 6, to, at, 0);
        return Arrays.toString(a);
    }

    static final boolean[] SOURCE = new boolean[2], TARGET = new boolean[2];

    /** The copies and the plain accesses must be seen to touch the same elements. */
    static int copiedFlags(int round) {
        SOURCE[0] = round % 3 == 0;
        TARGET[0] = false;
        System.arraycopy(SOURCE, 0, TARGET, 0, 2);
        boolean copied = TARGET[0];
        SOURCE[1] = round % 2 == 0;
        boolean[] twin = SOURCE.clone();
        SOURCE[1] = false;
        return (copied ? 1 : 0) + (twin[1] ? 2 : 0);
    }

    static String cloned(int round) {
        Cell cell = new Cell();
        cell.wide = -round;
        cell.real = round / 4.0;
        cell.flag = round % 2 == 0;
        SMALL.set(cell, (byte) round);
        LINK.set(cell, object(round));
        Cell twin = cell.copy();
        cell.small++;
        Suit[] suits = Suit.values();
        suits[round % 3] = null;
        return "" + twin.wide + twin.real + twin.flag + twin.small + (byte) SMALL.get(cell) + (LINK.get(twin) == object(round))
            + Arrays.toString(suits) + new Sole().copy();
    }

    static String digits(int round) {
        int n = isTame(round) ? round * 7919 : round % 2 == 0 ? Integer.MIN_VALUE : -round, by = isTame(round) ? 7 : round % 5 - 2;
        long wide = n * 3_000_000_000L;
        return n % 10 + " " + n / 10 + " " + wide / 8 + " " + wide % 8 + " " + n % by + " " + n / by;
    }

    static String divides(int round) {
        int step = round / 3, n = round % 3 == 0 ? Integer.MIN_VALUE + step : round % 3 == 1 ? Integer.MAX_VALUE - step : step - 60;
        long wide = round % 3 == 0 ? Long.MIN_VALUE + step : round % 3 == 1 ? Long.MAX_VALUE - step : n;
        return (n % 3 == 0 ? "a" : "") + (n % 12 != 0 ? "b" : "") + (n % Integer.MAX_VALUE == 0 ? "c" : "") + (n % 10 == 0 ? 1 : 0)
            + (wide % 7 == 0 ? "d" : "") + (wide % 24 != 0 ? "e" : "") + (wide % Long.MAX_VALUE == 0 ? "f" : "");
    }

    static boolean hashed(int round) {
        Object o = round % 3 == 0 ? new Object() : isTame(round) ? Suit.HEARTS : null;
        int first = System.identityHashCode(o);
        return o == null ? first == 0 : first == o.hashCode() && first != 0;
    }

    static int guarded(int round) {
        try {
            return (int) GUARDED.invokeExact(round);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static void run(String name, IntFunction<Object> f) {
        int sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try {
                sum = 31 * sum + f.apply(round).toString().hashCode();
            } catch (RuntimeException e) {
                sum = 31 * sum + e.getClass().getName().hashCode();
            }
        }
        System.out.println(name + " " + sum);
    }

    public static void main(String[] args) {
        run("cast", round -> String.class.cast(object(round)) == null);
        run("cast to an interface", round -> CharSequence.class.cast(object(round)) == null);
        run("isInstance", round -> "" + Comparable.class.isInstance(object(round)) + Object[].class.isInstance(object(round))
            + int.class.isInstance(object(round)) + Enum.class.isInstance(object(round)) + int.class.isPrimitive());
        run("arraycopy", Expansions::copied);
        run("copies of booleans", Expansions::copiedFlags);
        run("clone", Expansions::cloned);
        run("remainders", Expansions::digits);
        run("divisibility", Expansions::divides);
        run("hashCode", Expansions::hashed);
        run("guardWithTest", Expansions::guarded);
    }
}
