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
            synchronized (lock) {
                thrown("exit the caller's lock", () -> UnbalancedLocksCode.exitOnly(lock));
                thrown("return while holding it twice", () -> UnbalancedLocksCode.enterOnly(lock, 1));
                show("the caller still holds it", Thread.holdsLock(lock));
            }
            thrown("synchronized, and return while holding", () -> UnbalancedLocksCode.enterAnother(lock, 1));
            thrown("synchronized, and throw while holding", () -> UnbalancedLocksCode.enterAnother(lock, 0));
            thrown("synchronized, and throw after exiting", () -> UnbalancedLocksCode.throwAfterExit(lock));
            thrown("exit through a local that has changed", () -> UnbalancedLocksCode.exitChanged(lock, new Object()));
            show("catch the failure of a return", UnbalancedLocksCode.retryReturn(lock));
            show("held", Thread.holdsLock(lock), Thread.holdsLock(UnbalancedLocksCode.class));
        }
    }
}
