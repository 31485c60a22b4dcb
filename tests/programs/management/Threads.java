// ThreadMXBean: states, lock owners, held locks, deadlocks and counts.
// @gcstress 2000
package management;

import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;

public class Threads {
    static final ThreadMXBean bean = ManagementFactory.getThreadMXBean();
    static class First {}
    static class Second {}

    static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) Thread.yield();
    }

    static void outer(Object a, Object b, CountDownLatch latch) {
        synchronized (a) { inner(b, latch); }
    }

    static synchronized void sleepLocked() {
        for (;;) LockSupport.park();
    }

    static void inner(Object b, CountDownLatch latch) {
        meet(latch);
        synchronized (b) { System.out.println("unreachable"); }
    }

    static void describe(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
        ThreadInfo info = bean.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " daemon " + info.isDaemon()
                + " on " + (info.getLockInfo() == null ? null : info.getLockInfo().getClassName()) + " owned by " + info.getLockOwnerName());
        for (MonitorInfo m : info.getLockedMonitors()) System.out.println("  holds " + m.getClassName() + " in " + m.getLockedStackFrame().getMethodName());
        for (LockInfo l : info.getLockedSynchronizers()) System.out.println("  owns " + l.getClassName());
        System.out.println("  has slept " + (info.getBlockedCount() + info.getWaitedCount() > 0));
    }

    static List<String> names(long[] ids) {
        return ids == null ? null : Arrays.stream(bean.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(names(bean.findDeadlockedThreads()));
        long started = bean.getTotalStartedThreadCount();
        Object first = new First(), second = new Second();
        CountDownLatch monitors = new CountDownLatch(2), locks = new CountDownLatch(2);
        ReentrantLock left = new ReentrantLock(), right = new ReentrantLock();
        Thread a = start("a", () -> outer(first, second, monitors)), b = start("b", () -> outer(second, first, monitors));
        Thread c = start("c", () -> { left.lock(); meet(locks); right.lock(); }), d = start("d", () -> { right.lock(); meet(locks); left.lock(); });
        Thread e = start("e", Threads::sleepLocked);
        while (bean.findDeadlockedThreads() == null || bean.findDeadlockedThreads().length < 4) Thread.sleep(5);
        describe(a, Thread.State.BLOCKED);
        describe(b, Thread.State.BLOCKED);
        describe(c, Thread.State.WAITING);
        describe(d, Thread.State.WAITING);
        describe(e, Thread.State.WAITING);
        System.out.println(names(bean.findMonitorDeadlockedThreads()) + " " + names(bean.findDeadlockedThreads()));
        System.out.println(bean.getTotalStartedThreadCount() - started >= 5 && bean.getPeakThreadCount() > 5 && bean.getDaemonThreadCount() < bean.getThreadCount());
        System.out.println(bean.getThreadInfo(1L << 40) + " " + bean.getThreadInfo(a.getId(), 1).getStackTrace().length + " " + bean.getThreadInfo(a.getId()).getStackTrace().length);
        System.out.println(Arrays.stream(bean.dumpAllThreads(true, true)).anyMatch(info -> info.getThreadName().equals("main")));

        for (long start = bean.getCurrentThreadCpuTime(); bean.getCurrentThreadCpuTime() - start < 1_000_000; ) {}
        System.out.println(bean.getCurrentThreadUserTime() >= 0);
        var extended = (com.sun.management.ThreadMXBean) bean;
        long before = extended.getCurrentThreadAllocatedBytes();
        byte[][] kept = new byte[1000][1000];
        System.gc();
        System.out.println("MB allocated " + (extended.getCurrentThreadAllocatedBytes() - before) / 1_000_000 + " " + kept.length);
        System.out.println(extended.getThreadAllocatedBytes(new long[] {a.getId(), 1L << 40})[1]);
    }
}
