// An interrupt ends sleep, wait and join, whether it comes before or during them, and is then cleared.
package threads;

import static support.Rounds.show;

import support.Threads;

public class Interrupts {
    static final Object LOCK = new Object();

    static void block(String how) {
        try {
            switch (how) {
                case "sleep" -> Thread.sleep(Long.MAX_VALUE);
                case "join" -> Thread.currentThread().join();
                default -> {
                    synchronized (LOCK) {
                        LOCK.wait(1_000_000);
                    }
                }
            }
        } catch (InterruptedException e) {
            show(how, e.getMessage(), Thread.currentThread().isInterrupted());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (String how : new String[] {"sleep", "join", "wait"}) {
            Thread.currentThread().interrupt();
            block(how);
            Thread thread = Threads.start(() -> block(how));
            Threads.await(thread, how.equals("join") ? Thread.State.WAITING : Thread.State.TIMED_WAITING);
            thread.interrupt();
            thread.join();
        }
        Thread contender;
        synchronized (LOCK) {
            contender = Threads.start(() -> {
                synchronized (LOCK) {
                    show("entering a lock ignores it", Thread.interrupted(), Thread.interrupted());
                }
            });
            Threads.await(contender, Thread.State.BLOCKED);
            contender.interrupt();
        }
        contender.join();
        Thread spinner = Threads.start(() -> {
            while (!Thread.currentThread().isInterrupted()) {}
        });
        spinner.interrupt();
        spinner.join();
        show("a spinning thread sees it", spinner.isInterrupted());
    }
}
