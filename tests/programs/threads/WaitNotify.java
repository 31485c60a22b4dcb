// wait releases every hold on a lock and takes them back; notify and notifyAll wake waiters.
package threads;

import static support.Rounds.attempt;
import static support.Rounds.show;
import static support.Rounds.thrown;

import support.Threads;

public class WaitNotify {
    static final class Mailbox {
        private int item;

        synchronized void put(int value) throws InterruptedException {
            while (item != 0) wait();
            item = value;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (item == 0) wait();
            int value = item;
            item = 0;
            notifyAll();
            return value;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Mailbox box = new Mailbox();
        for (int producer = 0; producer < 3; producer++) {
            Threads.start(() -> {
                for (int i = 1; i <= 500; i++) box.put(i);
            });
        }
        long sum = 0;
        synchronized (box) {
            for (int i = 0; i < 1500; i++) sum += box.take();
            show("sum, still held", sum, Thread.holdsLock(box));
        }

        Object lock = new Object();
        Thread waiter = Threads.start(() -> {
            synchronized (lock) {
                lock.wait();
            }
        });
        Threads.await(waiter, Thread.State.WAITING);
        synchronized (lock) {
            lock.notify();
            show("notified, but the lock is taken", Threads.await(waiter, Thread.State.BLOCKED));
            attempt("a timeout ends a wait", () -> lock.wait(2));
            attempt("negative timeout", () -> lock.wait(-1));
        }
        thrown("wait without the lock", () -> lock.wait());
        thrown("notify without the lock", () -> lock.notify());
        thrown("notifyAll without the lock", () -> lock.notifyAll());
    }
}
