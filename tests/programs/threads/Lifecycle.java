// A thread's states from new to terminated, and what it inherits from the thread that makes it.
package threads;

import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.Arrays;
import support.Threads;

public class Lifecycle {
    static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    static final ThreadLocal<String> OWN = new ThreadLocal<>();

    static void describe(Thread t) {
        ThreadGroup group = t.getThreadGroup();
        show(t.getName(), t.getState(), t.isAlive(), t.isDaemon(), t.getPriority(), group == null ? null : group.getName());
    }

    public static void main(String[] args) throws InterruptedException {
        describe(Thread.currentThread());
        INHERITED.set("inherited");
        OWN.set("own");
        Object lock = new Object();
        Thread thread = new Thread(() -> {
            synchronized (lock) {
                describe(Thread.currentThread());
                show("locals", INHERITED.get(), OWN.get(), Thread.currentThread().getContextClassLoader().getName());
            }
        });
        thread.setPriority(7);
        describe(thread);
        thread.join();
        synchronized (lock) {
            thread.start();
            Threads.await(thread, Thread.State.BLOCKED);
            thread.join(2);
            thread.setName("renamed");
            describe(thread);
            show("its stack", thread.getStackTrace()[0].getMethodName(), Thread.getAllStackTraces().containsKey(thread));
        }
        thread.join();
        describe(thread);
        show("its stack", thread.getStackTrace().length);
        thrown("second start", () -> thread.start());

        int[] results = new int[200];
        Threads.inParallel(results.length, number -> results[number] = number * number);
        show("many threads", Arrays.hashCode(results));
    }
}
