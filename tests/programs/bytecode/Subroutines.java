// jsr and ret: nested, in loops, with loops inside, left by a jump or an exception.
package bytecode;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class Subroutines {
    public static void main(String[] args) {
        while (rounds(500)) {
            for (int n = 0; n < 4; n++) {
                show("n", n, SubroutinesCode.nested(n), SubroutinesCode.inLoop(n), SubroutinesCode.asFinally(n),
                    SubroutinesCode.escapes(n), SubroutinesCode.slotOfTwoTypes(n), SubroutinesCode.overValues(n),
                    SubroutinesCode.overwritesAddress(n));
            }
        }
        show("long loop", SubroutinesCode.inLoop(30_000));
    }
}
