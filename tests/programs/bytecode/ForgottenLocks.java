// A lock that is never released makes its method throw, even if nothing else needs the object.
package bytecode;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.thrown;

public class ForgottenLocks {
    public static void main(String[] args) {
        while (rounds(WARM)) {
            thrown("after a loop", () -> ForgottenLocksCode.afterLoop(1000));
            thrown("in a loop", () -> ForgottenLocksCode.inLoop(100));
        }
    }
}
