// A method may declare 65,535 locals or as deep a stack, and use the last of its locals.
package bytecode;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class LargestFrames {
    public static void main(String[] args) {
        while (rounds(WARM)) {
            show("locals", LargestFramesCode.farLocals(100, new StringBuilder("sum ")));
            show("stack", LargestFramesCode.deepStack(3, 10));
        }
    }
}
