// Values that stay on the operand stack across branches, switches and loops.
package bytecode;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class StackAcrossBranches {
    public static void main(String[] args) {
        show("long loops", StackAcrossBranchesCode.accumulate(100_000), StackAcrossBranchesCode.rotate(60_001));
        while (rounds(500)) {
            for (int n = 0; n < 4; n++) {
                show("n", n, StackAcrossBranchesCode.accumulate(n), StackAcrossBranchesCode.rotate(n), StackAcrossBranchesCode.merge(n),
                    StackAcrossBranchesCode.construct(n).toString(), StackAcrossBranchesCode.comparison(n));
            }
        }
    }
}
