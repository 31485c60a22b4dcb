// Threads overflow their own stacks at the same time, and a larger stack holds more frames.
package exceptions;

import static support.Rounds.show;

public class StackOverflowInThreads {
    static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    static Thread start(int kilobytes, int frames, int times, int[] overflows, int index) {
        Thread thread = new Thread(null, () -> {
            for (int i = 0; i < times; i++) {
                try {
                    depth(frames);
                } catch (StackOverflowError e) {
                    overflows[index]++;
                }
            }
        }, "deep", kilobytes << 10);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws InterruptedException {
        int[] overflows = new int[4];
        Thread[] threads = {
            start(256, 100_000, 5, overflows, 0), start(512, -1, 5, overflows, 1),
            start(0, -1, 2, overflows, 2), start(64 << 10, 100_000, 1, overflows, 3),
        };
        for (Thread thread : threads) thread.join();
        show("overflows", overflows);

        Thread dying = new Thread(null, () -> depth(-1), "dying", 256 << 10);
        dying.setUncaughtExceptionHandler((thread, e) -> show("uncaught", e));
        dying.start();
        dying.join();
    }
}
