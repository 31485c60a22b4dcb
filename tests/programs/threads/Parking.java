// park returns for a permit, a deadline or an interrupt, and no unpark is lost.
package threads;

import static support.Rounds.show;

import java.util.concurrent.locks.LockSupport;
import support.Threads;

public class Parking {
    static volatile int turn;

    static void takeTurns(int first, Thread other) {
        for (int mine = first; mine < 4000; mine += 2) {
            while (turn != mine) LockSupport.park("my turn");
            turn++;
            LockSupport.unpark(other);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();
        LockSupport.unpark(main);
        LockSupport.park();
        LockSupport.parkNanos(1_000_000);
        LockSupport.parkUntil(System.currentTimeMillis() + 1);
        LockSupport.parkUntil(1);
        main.interrupt();
        LockSupport.park();
        LockSupport.park();
        show("the interrupt stays", Thread.interrupted());

        Thread other = Threads.start(() -> takeTurns(1, main));
        show("parked", Threads.await(other, Thread.State.WAITING), LockSupport.getBlocker(other));
        takeTurns(0, other);
        other.join();
        LockSupport.unpark(other);
        show("turns", turn);
    }
}
