// Hot code that embeds one of everything. With an argument, what it embeds lies elsewhere and has other values.
package hotspots;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;

public class Linked {
    static int shift;

    public static void main(String[] args) throws Throwable {
        if (args.length > 0) {
            shift = 16;
            new Ballast();
        }
        for (int i = 0; i < 300; i++) Subject.run(i);
        Subject.check();
    }
}

class Ballast {
    static Object[] roots = {"some", "more", "roots"};
}

class Subject {
    record Inner(int number, long wide) {}
    record Outer(Inner inner, int[] table) {}

    interface Shape { int sides(); }
    static class Base implements Shape {
        int first, second; // the test exchanges these
        public int sides() { return 0; }
        int only() { return first; }
    }
    static class A extends Base { public int sides() { return 1; } }
    static class B extends Base { public int sides() { return 2; } }
    static class C extends Base { public int sides() { return 3; } }
    static class D extends Base { public int sides() { return 4; } }

    static final int NUMBER = 100_003 + Linked.shift;
    static final Outer OUTER = new Outer(new Inner(200_003 + Linked.shift, 5_000_000_003L + Linked.shift), new int[3000 + Linked.shift]);
    static final Base[] SHAPES = {new Base(), new A(), new B(), new C(), new D()};
    static final Base[] TWINS = {new A(), new A() {}, new B()};
    static final MethodHandle TWICE;
    static Object kept, constant;
    static long total;
    static Object[] slots = new Shape[1];

    static {
        try {
            TWICE = MethodHandles.lookup().findStatic(Subject.class, "twice", MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int twice(int x) { return 2 * x; }

    static void apart(long x) { total += x; }

    static void run(int i) throws Throwable {
        Base any = SHAPES[i % 5], pair = SHAPES[1 + i % 2], one = SHAPES[3];
        apart(any.sides() + ((Shape) any).sides() + pair.sides() + one.sides() + any.only());
        any.second = i;
        kept = Integer.valueOf(i);
        apart(TWINS[i % 3].sides());
        apart(i ^ NUMBER);
        apart(i ^ OUTER.inner().number());
        apart(OUTER.inner().wide());
        apart(OUTER.table().length);
        apart((int) TWICE.invokeExact(i));
        constant = OUTER.inner();
        slots[0] = any;
        apart((slots[0] instanceof Shape ? 1 : 0) + ((Base) slots[0]).first);
        kept = new A();
        constant = kept.getClass();
        kept = new Shape[i % 3][2];
        constant = "text";
        kept = (IntSupplier) () -> i;
        synchronized (Subject.class) { total++; }
    }

    static void check() { System.out.println(total > 0); }
}
