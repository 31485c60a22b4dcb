// A lock that was left out must be held, as often as it was entered and among real ones, once its frame deoptimizes.
package optimizer;

import static support.Rounds.*;

public class ElidedLocks {
    static final int RARE = 250;
    static final Object REAL = new Object(), OTHER = new Object();
    static Object kept;

    static class Account {
        int balance;

        synchronized int twice(int by) { return share(by) + share(by); }
        synchronized int share(int by) { return ++balance / by; }
    }

    static class Hook {
        void run() {}
    }

    static class LateHook extends Hook {
        static Object make() { return new LateHook(); }
        @Override void run() { show("late"); }
    }

    static Hook hook = new Hook();

    static void held(String when, Object local) {
        show(when, Thread.holdsLock(local), Thread.holdsLock(REAL), Thread.holdsLock(OTHER));
    }

    static void amongRealOnes(int x) {
        Object local = new Object();
        synchronized (REAL) {
            synchronized (local) {
                synchronized (REAL) {
                    synchronized (local) {
                        synchronized (OTHER) {
                            if (x == RARE) held("all", kept = local);
                        }
                    }
                    if (x == RARE) held("once", local);
                }
            }
            if (x == RARE) held("left", local);
        }
        if (x == RARE) held("none", local);
    }

    static void thrownThrough(int x) {
        Account account = new Account();
        try {
            account.twice(x - RARE);
        } catch (ArithmeticException e) {
            held("thrown at " + account.balance, account);
        }
    }

    /** It has too many activations to be inlined whole, so the frames that wait for it hold elided locks. */
    static int descend(int depth, int x) {
        Account account = new Account();
        synchronized (account) {
            synchronized (REAL) {
                account.balance = depth;
                hook.run();
                if (depth > 0) {
                    account.balance += descend(depth - 1, x);
                } else if (x == RARE) {
                    throw new IllegalStateException();
                } else if (x == WARM - 1) {
                    hook = (Hook) LateHook.make();
                }
            }
        }
        return account.balance;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int x = 0; x < WARM; x++) {
            amongRealOnes(x);
            thrownThrough(x);
            try {
                sum += descend(5, x);
            } catch (IllegalStateException e) {
                held("unwound", kept);
            }
        }
        held("sum " + sum, kept);
    }
}
