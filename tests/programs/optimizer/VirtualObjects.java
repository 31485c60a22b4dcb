// Objects that were never allocated must be there, with their fields and identity, when a rare path needs them.
package optimizer;

import static support.Rounds.*;

public class VirtualObjects {
    static final int RARE = 250;
    static Object kept;

    static class Box {
        boolean z;
        byte b;
        char c;
        short s;
        int i;
        long l;
        float f;
        double d;
        Box next, other;

        Box(int i) { this.i = i; }

        @Override
        public String toString() { return z + " " + b + " " + (int) c + " " + s + " " + i + " " + l + " " + f + " " + d; }
    }

    static Object everyKind(int x) {
        Box box = new Box(x);
        box.z = x > 0;
        box.b = (byte) x;
        box.c = (char) -x;
        box.s = (short) (x * -999);
        box.l = (long) x << 33;
        box.f = -0f;
        box.d = x / 3.0;
        return x == RARE ? box : null;
    }

    static Object arrays(int x) {
        byte[] bytes = {(byte) x, 0, -1};
        double[] doubles = {-0.0, x};
        boolean[] flags = {false, x > 0};
        Object[] all = {bytes, doubles, flags, bytes, null};
        return x == RARE ? java.util.Arrays.deepToString(all) + (all[0] == all[3]) : null;
    }

    static Object sharedAndCyclic(int x) {
        Box a = new Box(1), b = new Box(2), shared = new Box(x);
        a.next = b.next = shared;
        a.other = b;
        if (x % 2 == 0) {
            b.other = a;
        }
        shared.i++;
        return x == RARE ? (a.next == b.next) + " " + (b.other == a) + " " + a.other.next.i : null;
    }

    static Object escapesOnOnePath(int x) {
        Box inner = new Box(x), outer = new Box(0);
        outer.next = inner;
        if (x % 5 == 0) {
            kept = outer;
        }
        inner.i += 7;
        if (x % 25 == 0) {
            ((Box) kept).next.i *= 2;
        }
        return x == RARE ? inner.i + " " + (kept == outer) + " " + (outer.next == inner) : null;
    }

    static Object changesInLoop(int x) {
        Box box = new Box(0), previous = null;
        for (int i = 0; i < 20; i++) {
            Box step = new Box(i);
            box.l += step.i + (previous == null ? 0 : previous.i);
            if (x == RARE && i == 11) {
                kept = box;
            }
            if (i % 7 == 0) {
                previous = step;
            }
        }
        return x == RARE ? kept + " " + (kept == box) : null;
    }

    static int storedThroughAlias(int x) {
        Box box = new Box(1), either = x % 2 == 0 ? box : new Box(2);
        either.i = x;
        return box.i;
    }

    static int divide(Box box, int by) {
        Box local = new Box(box.i++);
        try {
            return 100 / by;
        } finally {
            box.l = local.i;
        }
    }

    static Object caughtInCaller(int x) {
        Box box = new Box(x);
        try {
            divide(box, x - RARE);
            return null;
        } catch (ArithmeticException e) {
            return box;
        }
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int x = 0; x < WARM; x++) {
            sum += storedThroughAlias(x);
            Object[] results = {everyKind(x), arrays(x), sharedAndCyclic(x), escapesOnOnePath(x), changesInLoop(x), caughtInCaller(x)};
            if (x == RARE) {
                show("rare", results);
            }
        }
        show("sum", sum);
    }
}
