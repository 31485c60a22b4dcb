// A late override reaches other threads' compiled frames, whether they spin, wait or are blocked.
package jit;

import static support.Rounds.show;

import java.util.concurrent.Semaphore;
import support.Threads;

public class LateSubclassInThreads {
    static class Base {
        boolean done() { return false; }
    }

    static class Late extends Base {
        @Override boolean done() { return true; }
    }

    static final Object GATE = new Object();
    static final Semaphore hot = new Semaphore(0), resume = new Semaphore(0);
    static volatile Base current = new Base();

    static void pause(int how) {
        hot.release();
        if (how == 1) resume.acquireUninterruptibly();
        if (how == 2) synchronized (GATE) {}
    }

    static String loop(int how, long l, double d) {
        Object own = new Object();
        synchronized (own) {
            for (long i = 0; !current.done(); i++) {
                if (i == 100_000) pause(how);
            }
            return how + " " + l + " " + d + " " + Thread.holdsLock(own);
        }
    }

    public static void main(String[] args) throws Exception {
        String[] results = new String[3];
        Thread[] threads = new Thread[3];
        synchronized (GATE) {
            for (int i = 0; i < threads.length; i++) {
                int how = i;
                threads[i] = Threads.start(() -> results[how] = loop(how, 1L << 40, 0.5));
            }
            hot.acquire(3);
            Threads.await(threads[2], Thread.State.BLOCKED);
            current = (Base) Class.forName("jit.LateSubclassInThreads$Late").getDeclaredConstructor().newInstance();
            resume.release();
        }
        for (Thread thread : threads) thread.join();
        show("results", (Object) results);
    }
}
