// A thread holds one lock many times over, or many locks at once, also while another contends.
package threads;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class NestedLocks {
    static int hold(Object[] locks, int depth, Runnable innermost) {
        if (depth == 0) {
            innermost.run();
            return 0;
        }
        Object lock = locks[depth % locks.length];
        synchronized (lock) {
            return hold(locks, depth - 1, innermost) + (Thread.holdsLock(lock) ? 1 : 0);
        }
    }

    static Object[] locks(int count) {
        Object[] locks = new Object[count];
        for (int i = 0; i < count; i++) locks[i] = new Object();
        return locks;
    }

    public static void main(String[] args) throws InterruptedException {
        while (rounds(30)) {
            for (int count : new int[] {1, 2, 9, 300}) {
                Object[] locks = locks(count);
                show("held on the way out, and after", count, hold(locks, 300, locks[0]::hashCode), Thread.holdsLock(locks[0]));
            }
        }
        Object[] locks = locks(3);
        int[] entered = {0};
        Thread rival = new Thread(() -> hold(locks, 1, () -> entered[0]++));
        int held = hold(locks, 100, () -> {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
            show("the rival waits", entered[0]);
        });
        rival.join();
        show("the rival got in", held, entered[0]);
    }
}
