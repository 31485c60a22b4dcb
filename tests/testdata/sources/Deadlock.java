import java.util.concurrent.locks.ReentrantLock;

public class Deadlock {
    public static void main(String[] args) throws InterruptedException {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        Thread right = new Thread(() -> { synchronized (monitor) { lock.lock(); } }, "right");
        Thread left = new Thread(() -> {
            lock.lock();
            right.start();
            await(right, Thread.State.WAITING);
            arrived = true; synchronized (monitor) { lock.unlock(); }
        }, "left");
        left.start();
        await(right, Thread.State.WAITING);
        while (!arrived || !lock.hasQueuedThreads() || left.getState() != Thread.State.BLOCKED) {
            Thread.sleep(1);
        }
        System.out.println("stuck");
    }

    // Before this, left may also block for a moment, on a class loader's lock.
    static volatile boolean arrived;

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            Thread.yield();
        }
    }
}
