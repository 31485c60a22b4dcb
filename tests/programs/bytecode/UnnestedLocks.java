// Locks that are released in the order they were taken, counted in a loop, or moved between slots.
package bytecode;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class UnnestedLocks {
    static final Object A = new Object(), B = new Object();

    static void held() {
        show("held", Thread.holdsLock(A), Thread.holdsLock(B));
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            UnnestedLocksCode.handOverHand(A, B);
            UnnestedLocksCode.counted(A, 12);
            show("renamed", UnnestedLocksCode.renamed(A, 3), UnnestedLocksCode.renamed(new Object(), 3));
            held();
        }
    }
}
