// Thread.suspend, resume and stop reach a thread that runs, sleeps, waits, parks, contends or has not started.
package threads;

import static support.Rounds.show;

import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import support.Threads;

public class SuspendAndStop {
    static final Object LOCK = new Object();
    static volatile long progress;
    static volatile boolean entered;

    // Newer JDKs have no such methods to compile against.
    static void tell(Thread thread, String order) throws Exception { Thread.class.getMethod(order).invoke(thread); }

    static void step() { progress++; }

    static void occupy(String how) throws InterruptedException {
        synchronized (LOCK) {
            entered = true;
            switch (how) {
                case "loop" -> { while (true) progress++; }
                case "calls" -> { while (true) step(); }
                case "sleep" -> Thread.sleep(Long.MAX_VALUE);
                case "wait" -> LOCK.wait();
                default -> { while (true) LockSupport.park(); }
            }
        }
    }

    static Thread start(String how) throws InterruptedException {
        entered = false;
        Thread thread = Threads.start(() -> {
            try {
                occupy(how);
            } catch (Throwable e) {
                show(how, e.getClass(), Thread.holdsLock(LOCK));
            }
        });
        while (!entered) Thread.yield();
        if (how.equals("sleep")) Threads.await(thread, Thread.State.TIMED_WAITING);
        if (how.equals("wait") || how.equals("park")) Threads.await(thread, Thread.State.WAITING);
        Thread.sleep(20);
        return thread;
    }

    static boolean isSuspended(Thread thread) { return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).isSuspended(); }

    public static void main(String[] args) throws Exception {
        if (Runtime.version().feature() >= 20) {
            show("unsupported");
            return;
        }
        for (String how : new String[] {"loop", "calls", "sleep", "wait", "park"}) {
            Thread thread = start(how);
            tell(thread, "stop");
            thread.join();
        }

        for (String how : new String[] {"loop", "calls"}) {
            Thread thread = start(how);
            tell(thread, "suspend");
            tell(thread, "suspend");
            long before = progress;
            System.gc();
            Thread.sleep(20);
            show("suspended", progress == before, thread.getState(), isSuspended(thread));
            tell(thread, "resume");
            while (progress == before) Thread.yield();
            show("resumed", isSuspended(thread));
            tell(thread, "suspend");
            tell(thread, "stop");
            thread.join();
        }

        Thread first, second;
        entered = false;
        synchronized (LOCK) {
            first = Threads.start(() -> { synchronized (LOCK) { entered = true; } });
            Threads.await(first, Thread.State.BLOCKED);
            second = Threads.start(() -> { synchronized (LOCK) { show("overtakes a suspended contender", entered); } });
            Threads.await(second, Thread.State.BLOCKED);
            tell(first, "suspend");
        }
        second.join();
        tell(first, "resume");
        first.join();
        show("which then enters", entered);

        Thread self = Threads.start(() -> {
            tell(Thread.currentThread(), "suspend");
            show("after suspending itself");
        });
        while (!isSuspended(self)) Thread.yield();
        show("before resuming it");
        tell(self, "resume");
        self.join();

        Thread unborn = new Thread(() -> show("never runs"));
        tell(unborn, "stop");
        unborn.start();
        unborn.join();
        for (String order : new String[] {"suspend", "resume", "stop"}) tell(unborn, order);
        show("stopped before its start", unborn.getState());
    }
}
