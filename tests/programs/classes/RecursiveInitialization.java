// The initializing thread sees its class half initialized, even from code that gets hot meanwhile.
package classes;

import static support.Rounds.show;

public class RecursiveInitialization {
    static class First {
        static int early = 1;
        static int fromSecond = Second.value;
        static int late = 2;
    }

    static class Second {
        static int value = First.early * 10 + First.late;
    }

    static class Parent { static Child child = new Child(); }

    static class Child extends Parent {
        static int serial = 5;
        final int seen = serial;
    }

    // Code compiled during the initializer must not take the final for a constant.
    static class Busy {
        static final long BEFORE = sum();
        static final int STEP = Integer.parseInt("3");
        static final long AFTER = sum();

        static int step() { return STEP; }

        static long sum() {
            long sum = 0;
            for (int i = 0; i < 30_000; i++) sum += step() + STEP;
            return sum;
        }
    }

    public static void main(String[] args) {
        show("cycle", First.fromSecond, First.late, Second.value);
        show("subclass made by its superclass", Child.serial, Parent.child.seen, new Child().seen);
        show("hot during initialization", Busy.BEFORE, Busy.AFTER, Busy.sum());
    }
}
