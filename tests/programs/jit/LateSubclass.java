// A class that is loaded late overrides a method that live compiled frames have bound or inlined.
package jit;

import static support.Rounds.show;

public class LateSubclass {
    static class Base {
        int value = 1;
        int get() { return value; }
    }

    static class Late extends Base {
        @Override int get() { return 1000; }
    }

    static Base current = new Base();

    // Through reflection, so that verifying this class does not load the subclass early.
    static void maybeLoad(boolean now) throws ReflectiveOperationException {
        if (now) current = (Base) Class.forName("jit.LateSubclass$Late").getDeclaredConstructor().newInstance();
    }

    static int inlined() { return current.get(); }

    static synchronized double recurse(int depth, boolean load, long carried) throws ReflectiveOperationException {
        int[] before = {current.get()};
        if (depth == 0) maybeLoad(load);
        double below = depth == 0 ? 0.5 : carried + recurse(depth - 1, load, carried * 2);
        return before[0] + below + inlined();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        double last = 0;
        for (int i = 0; i < 30_000; i++) {
            double result = current.get() + recurse(4, i == 25_000, 1L << 33) + inlined();
            if (result != last) show("from trip", i, last = result, Thread.holdsLock(LateSubclass.class));
        }
    }
}
