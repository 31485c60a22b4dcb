// Starting threads and waiting for them.
package support;

import java.util.function.IntConsumer;

public final class Threads {
    /** Starts a thread. If it throws, the program ends. */
    public static Thread start(Rounds.Effect body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Throwable e) {
                e.printStackTrace();
                Runtime.getRuntime().halt(98);
            }
        });
        thread.start();
        return thread;
    }

    public static void daemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
    }

    /** Runs body on count threads, each with its own number, and waits for all of them. */
    public static void inParallel(int count, IntConsumer body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            threads[i] = start(() -> body.accept(number));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Waits until the thread is in a state that it will not leave by itself, and returns that state. */
    public static Thread.State await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
        return state;
    }
}
