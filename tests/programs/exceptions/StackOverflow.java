// StackOverflowError is caught again and again, from frames of every kind, and no frame is skipped.
// @flags -Xss256k
// @gcstress 500
package exceptions;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class StackOverflow {
    interface Step { long step(long a, double b); }

    static final Object LOCK = new Object();
    static int entered, left;

    static class Node {
        final Node next = new Node();
    }

    static class Large implements Step {
        public long step(long a, double b) {
            long c = a + 1, d = c * 2, e = d ^ a, f = e + c, g = f - d;
            Step self = this;
            return c + (d + (e + (f + (g + self.step(g, b + 1)))));
        }
    }

    static void small() { small(); }

    static void counted() {
        entered++;
        try {
            counted();
        } finally {
            left++;
        }
    }

    static synchronized void locked() {
        synchronized (LOCK) {
            locked();
        }
    }

    // The handler overflows too, until enough frames are gone.
    static int retry() {
        try {
            return retry();
        } catch (StackOverflowError e) {
            return depth(20);
        }
    }

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    public static void main(String[] args) {
        while (rounds(8)) {
            for (int form = 0; form < 5; form++) {
                try {
                    switch (form) {
                        case 0 -> small();
                        case 1 -> counted();
                        case 2 -> locked();
                        case 3 -> new Node();
                        default -> new Large().step(1, 2);
                    }
                } catch (StackOverflowError e) {
                    show("overflow", form, e.getMessage(), e.getStackTrace()[9].getMethodName(), entered - left,
                        Thread.holdsLock(LOCK), Thread.holdsLock(StackOverflow.class));
                }
            }
        }
        show("recovered", retry(), depth(500));
    }
}
