// Threads in optimized loops, with values in registers and objects not yet made, are stopped and deoptimized by another.
// @gcstress 2000
package optimizer;

import static support.Rounds.*;

import java.util.concurrent.atomic.AtomicInteger;
import support.Threads;

public class OtherThreads {
    static class Signal {
        boolean stops() { return false; }
    }

    static class Stop extends Signal {
        static Object make() { return new Stop(); }
        @Override boolean stops() { return true; }
    }

    static class Tally {
        long trips, doubled;
    }

    static volatile Signal signal = new Signal();
    static final AtomicInteger running = new AtomicInteger(), consistent = new AtomicInteger();

    static boolean spin(int[] a, long limit) {
        Tally tally = new Tally();
        long sum = 0;
        double real = 0;
        synchronized (tally) {
            for (; !signal.stops() && tally.trips != limit; tally.trips++) {
                for (int i = 0; i < a.length; i++) {
                    a[i] += i;
                    sum += i;
                }
                tally.doubled += 2;
                real += 0.5;
            }
        }
        return tally.doubled == 2 * tally.trips && real * 2 == tally.trips && sum == 190 * tally.trips && a[19] == (int) (19 * tally.trips);
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < WARM; i++) {
            spin(new int[20], 20);
        }
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = Threads.start(() -> {
                running.incrementAndGet();
                if (spin(new int[20], -1)) consistent.incrementAndGet();
            });
        }
        for (int collections = 0; collections < 3 || running.get() < threads.length; collections++) {
            Thread.sleep(5);
            System.gc();
        }
        signal = (Signal) Stop.make();
        for (Thread thread : threads) {
            thread.join();
        }
        show("consistent", consistent.get());
    }
}
