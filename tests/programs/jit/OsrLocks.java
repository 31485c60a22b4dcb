// A loop that is entered while its frame holds locks still releases them, by return or by exception.
package jit;

import static support.Rounds.show;

public class OsrLocks {
    static final Object A = new Object(), B = new Object();

    static void held(String label, Object self) {
        show(label, Thread.holdsLock(self), Thread.holdsLock(A), Thread.holdsLock(B));
    }

    synchronized long returns(int trips) {
        long sum = 0;
        synchronized (A) {
            synchronized (B) {
                for (int i = 0; i < trips; i++) {
                    synchronized (A) {
                        sum += i;
                    }
                }
                held("after the loop", this);
            }
            held("after the inner block", this);
            return sum;
        }
    }

    synchronized void fails(int trips) {
        synchronized (A) {
            for (int sum = 0;; trips--) sum += 1000 / trips;
        }
    }

    public static void main(String[] args) {
        OsrLocks o = new OsrLocks();
        show("sum", o.returns(100_000));
        held("after the return", o);
        try {
            o.fails(100_000);
        } catch (ArithmeticException e) {
            held("after the exception", o);
        }
    }
}
