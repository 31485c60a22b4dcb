// A method that releases a lock it does not hold throws. One that ends while holding a lock is
// left out: a VM may enforce structured locking (JVMS 2.11.10), as HotSpot does, and lungo does not.
package bytecode;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

public class UnbalancedLocks {
    public static void main(String[] args) {
        Object lock = new Object();
        while (rounds(WARM)) {
            thrown("exit without enter", () -> UnbalancedLocksCode.exitOnly(lock));
            thrown("exit on null", () -> UnbalancedLocksCode.exitOnly(null));
            thrown("exit the method's own lock", () -> UnbalancedLocksCode.exitOwn(UnbalancedLocksCode.class));
            show("held", Thread.holdsLock(lock), Thread.holdsLock(UnbalancedLocksCode.class));
        }
    }
}
