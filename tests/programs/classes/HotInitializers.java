// Code that gets hot while a class is being initialized runs on for that thread alone.
package classes;

import java.util.function.IntUnaryOperator;

public class HotInitializers {
    static final int TRIPS = 30_000;

    /** Each of these needs Table, and the initializer makes each hot. */
    static final IntUnaryOperator[] USES = {
        i -> Table.last, i -> Table.unread = i, i -> Table.twice(i), i -> new Table(i).value, i -> Table.LATE,
    };
    static final Thread[] WAITERS = new Thread[USES.length];
    static volatile boolean finished;

    static long repeat(IntUnaryOperator use) {
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) sum += use.applyAsInt(i);
        return sum;
    }

    static void startWaiters(String[] seen) {
        for (int i = 0; i < USES.length; i++) {
            int use = i;
            WAITERS[i] = new Thread(() -> seen[use] = USES[use].applyAsInt(1) + " " + finished);
            WAITERS[i].start();
        }
    }

    static class Table {
        static final String[] SEEN = new String[USES.length];
        static final int LATE;
        static int last, unread;
        final int value;

        Table(int value) { this.value = value; }

        static int twice(int x) { return 2 * x; }

        static {
            for (int i = 0; i < TRIPS; i++) last += twice(i) + new Table(i).value;
            for (IntUnaryOperator use : USES) System.out.println("early " + repeat(use));
            LATE = last % 1000 + 1;
            System.out.println("once set " + repeat(USES[4]));
            startWaiters(SEEN);
            try {
                Thread.sleep(50);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            last = 7;
            finished = true;
        }
    }

    static class Doomed {
        static int count;

        static {
            System.out.println("doomed " + repeat(HotInitializers::bump));
            if (count > 0) throw new IllegalStateException();
        }
    }

    static int bump(int i) { return Doomed.count++; }

    public static void main(String[] args) throws Exception {
        String[] seen = Table.SEEN;
        for (int i = 0; i < USES.length; i++) {
            WAITERS[i].join();
            System.out.println("waited for " + seen[i] + ", later " + repeat(USES[i]));
        }
        for (int i = 0; i < 3; i++) {
            try {
                System.out.println(bump(i));
            } catch (LinkageError e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
