// One thread initializes a class, and others wait for it, even in code that the first has made hot.
package classes;

import static support.Rounds.show;

import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import support.Threads;

public class InitializationRace {
    static final CountDownLatch started = new CountDownLatch(1);
    static final AtomicInteger runs = new AtomicInteger();

    static int read(int how) {
        return how == 0 ? Slow.value : how == 1 ? Slow.get() : new Slow().copy;
    }

    static void pause() {
        runs.incrementAndGet();
        try {
            Thread.sleep(30);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static class Slow {
        static int value;
        final int copy = value;

        static int get() { return value; }

        static {
            for (int i = 0; i < 15_000; i++) read(i % 3);
            started.countDown();
            pause();
            value = 42;
        }
    }

    static class Failing {
        static int value;

        static {
            pause();
            value = 1 / value;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread initializer = Threads.start(() -> read(0));
        started.await();
        int[] seen = new int[3];
        Threads.inParallel(3, how -> seen[how] = read(how));
        initializer.join();
        show("seen, runs", seen, runs.get());

        String[] errors = new String[3];
        Threads.inParallel(3, i -> {
            try {
                Failing.value++;
            } catch (LinkageError e) {
                errors[i] = e.getClass().getName();
            }
        });
        Arrays.sort(errors);
        show("errors, runs", errors, runs.get());
    }
}
