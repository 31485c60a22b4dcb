// Loops that can be entered at more than one instruction.
package bytecode;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class IrreducibleLoops {
    static void run(int n) {
        show("n", n, IrreducibleLoopsCode.twoEntries(n), IrreducibleLoopsCode.intoInnerLoop(n), IrreducibleLoopsCode.changingTypes(n));
    }

    public static void main(String[] args) {
        run(80_001);
        run(80_000);
        while (rounds(500)) {
            for (int n = 0; n < 5; n++) run(n);
        }
    }
}
