// Handlers that come before their ranges, cover themselves, overlap, or are also reached normally.
package bytecode;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class OddHandlers {
    public static void main(String[] args) {
        RuntimeException exception = new IllegalStateException();
        show("long loop", OddHandlersCode.coversItself(20_000, exception));
        while (rounds(WARM)) {
            for (int n = 0; n < 4; n++) {
                show("n", n, OddHandlersCode.beforeItsRange(n), OddHandlersCode.coversItself(n, exception),
                    OddHandlersCode.overlapping(n), OddHandlersCode.fallenInto(n));
            }
        }
    }
}
