// Loops that are tested at the bottom, or closed by a switch or a reference comparison.
package bytecode;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class BackwardBranches {
    static void run(int n) {
        show("n", n, BackwardBranchesCode.testedAtBottom(n), BackwardBranchesCode.atFirstInstruction(n, 0),
            BackwardBranchesCode.bySwitch(n), BackwardBranchesCode.byDouble(n), BackwardBranchesCode.byReference(n),
            BackwardBranchesCode.blocksInReverse(n));
    }

    public static void main(String[] args) {
        run(80_000);
        while (rounds(500)) {
            for (int n = 0; n < 4; n++) run(n);
        }
    }
}
