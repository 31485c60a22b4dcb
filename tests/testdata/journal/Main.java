import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntUnaryOperator;

/** Hot code that takes much for granted. Each property, and each class in the other folders, makes one of those things untrue. */
public class Main {
    static final int STEP = Integer.getInteger("step", 3);
    static final long SEED = Long.getLong("seed", 0);
    static final Object LEFT = new Object(), RIGHT = Boolean.getBoolean("apart") ? new Object() : LEFT;
    static final Shape SHAPE = shape("square");
    static final Limits LIMITS = new Limits(Integer.getInteger("limit", 7), new int[Integer.getInteger("length", 4)]);
    static final MethodHandle OPERATION = find(System.getProperty("operation", "negateExact"));

    record Limits(int most, int[] table) {}

    static class Shape { int sides() { return 0; } }
    static class Square extends Shape { int sides() { return 4; } }

    static class Late {
        static { System.out.println("Late is initialized"); }
        static int bonus() { return 11; }
    }

    /** It goes by way of Object, or the verifier would load Square. */
    static Shape shape(String property) {
        Object made = new Shape();
        if (Boolean.getBoolean(property)) {
            made = new Square();
        }
        return (Shape) made;
    }

    static MethodHandle find(String name) {
        try {
            return MethodHandles.lookup().findStatic(Math.class, name, MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int step(int i) { return i * STEP; }
    static int compare() { return LEFT == RIGHT ? 1 : 2; }
    static int constant() { return SHAPE.sides(); }
    static int sides(Shape s) { return s.sides(); }
    static int limit() { return LIMITS.most() * 100 + LIMITS.table().length; }
    static int operate(int i) throws Throwable { return (int) OPERATION.invokeExact(i); }
    static int late(boolean now) { return now ? Late.bonus() : 0; }
    static String literal(boolean now) { return now ? "never interned" : ""; }
    static int part(int i) { return Part.of(i); }

    /** It has a loop of its own, since code that has the seed in it is not stored. */
    static long seeded() {
        long sum = 0;
        for (int i = 0; i < 2000; i++) {
            sum += i ^ SEED;
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int lateFrom = Integer.getInteger("late", 0);
        Shape shape = shape("override");
        IntUnaryOperator twice = x -> 2 * x + lateFrom;
        long[] sums = new long[11];
        sums[1] = seeded();
        for (int i = 0; i < 2000; i++) {
            sums[0] += step(i);
            sums[2] += compare();
            sums[3] += constant();
            sums[4] += sides(shape);
            sums[5] += limit();
            sums[6] += operate(i);
            sums[7] += late(i >= lateFrom);
            sums[8] += literal(i >= lateFrom).length();
            sums[9] += part(i);
            sums[10] += twice.applyAsInt(i);
            if (i == 500) {
                String made = "never ".concat("interned");
                System.out.println("halfway, it is the first of its text: " + (made.intern() == made));
            }
        }
        System.out.println(java.util.Arrays.toString(sums));
        try {
            System.out.println(Widener.widen());
        } catch (VerifyError e) {
            System.out.println("VerifyError");
        }
    }
}

class Base {}

class Widener {
    static Base widen(Derived d) { return d; }
    static boolean widen() { return widen(new Derived()) != null; }
}
