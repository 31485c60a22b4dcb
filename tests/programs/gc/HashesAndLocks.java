// Identity hashes, held locks and waiting threads stay with an object when it moves.
// @flags -Xmx32m -Xmn2m
package gc;

import static support.Rounds.show;

import java.util.Arrays;
import support.Garbage;
import support.Threads;

public class HashesAndLocks {
    static final Object[] objects = new Object[1000];
    static final int[] hashes = new int[objects.length];

    static void moveAndCheck(String label) {
        Garbage.churn(4);
        System.gc();
        int changed = 0, held = 0;
        for (int i = 0; i < objects.length; i++) {
            if (hashes[i] == 0) hashes[i] = objects[i].hashCode();
            if (hashes[i] != System.identityHashCode(objects[i])) changed++;
            if (Thread.holdsLock(objects[i])) held++;
        }
        show(label, changed, held);
    }

    static void holding(int count) {
        if (count == 0) {
            moveAndCheck("while locked");
            return;
        }
        synchronized (objects[count]) {
            holding(count - 1);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < objects.length; i++) {
            objects[i] = i % 3 == 0 ? new byte[i] : new Object();
            // The others get their hash later, while locked or waited on.
            if (i % 2 == 0) hashes[i] = objects[i].hashCode();
        }
        Object monitor = objects[501];
        Thread waiter = Threads.start(() -> {
            synchronized (monitor) {
                monitor.wait();
                moveAndCheck("after waiting");
            }
        });
        Threads.await(waiter, Thread.State.WAITING);
        holding(20);
        synchronized (monitor) {
            monitor.notify();
        }
        waiter.join();
        moveAndCheck("after unlocking");
        show("hashes are spread", Arrays.stream(hashes).distinct().count() > 900, System.identityHashCode(null));
    }
}
