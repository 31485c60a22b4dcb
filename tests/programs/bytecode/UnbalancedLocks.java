// A method that releases a lock it does not hold, or ends while holding one, throws and leaves it free.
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
            thrown("return while holding", () -> UnbalancedLocksCode.enterOnly(lock, 1));
            thrown("throw while holding", () -> UnbalancedLocksCode.enterOnly(lock, 0));
            show("held", Thread.holdsLock(lock), Thread.holdsLock(UnbalancedLocksCode.class));
        }
    }
}
