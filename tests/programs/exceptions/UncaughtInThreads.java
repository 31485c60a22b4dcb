// An exception that ends another thread goes to its handler or to stderr, and the program carries on.
// @stderr
package exceptions;

import static support.Rounds.show;

public class UncaughtInThreads {
    static void run(String name, Thread.UncaughtExceptionHandler handler) throws InterruptedException {
        Thread thread = new Thread(() -> { throw new IllegalStateException("in " + name); }, name);
        thread.setUncaughtExceptionHandler(handler);
        thread.start();
        thread.join();
        show("ended", name, thread.getState());
    }

    public static void main(String[] args) throws InterruptedException {
        run("unhandled", null);
        run("handled", (thread, e) -> show("own handler", thread == Thread.currentThread(), thread.isAlive(), e));
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> show("default handler", thread.getName(), e));
        run("defaulted", null);
    }
}
