// An exception that passes through frames releases their locks and runs their finally blocks.
package exceptions;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Threads;

public class Unwinding {
    static final Object LOCK = new Object();
    static int cleanups;

    synchronized long method(int depth) {
        return depth + block(depth - 1);
    }

    long block(int depth) {
        synchronized (LOCK) {
            try {
                return depth > 0 ? method(depth) : onClass(depth);
            } finally {
                cleanups++;
            }
        }
    }

    static synchronized long onClass(int zero) {
        return 1 / zero;
    }

    public static void main(String[] args) throws InterruptedException {
        Unwinding o = new Unwinding();
        while (rounds(WARM)) {
            cleanups = 0;
            synchronized (LOCK) {
                try {
                    o.method(12);
                } catch (ArithmeticException e) {
                    show("caught", cleanups, Thread.holdsLock(LOCK), Thread.holdsLock(o), Thread.holdsLock(Unwinding.class));
                }
            }
        }
        Threads.start(() -> show("another thread takes all three", o.method(0))).join();
    }
}
