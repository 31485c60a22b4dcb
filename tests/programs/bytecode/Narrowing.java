// An int that is returned or stored as a boolean, byte, char or short is narrowed without a conversion.
package bytecode;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Narrowing {
    static String text(int a, int b, int c, int d) {
        return a + " " + b + " " + c + " " + d;
    }

    public static void main(String[] args) {
        NarrowingCode code = new NarrowingCode();
        while (rounds(WARM)) {
            for (int x : new int[] {0, 1, 2, 3, -1, 0x80, 0x100, 0x18081}) {
                show("x", x, NarrowingCode.returned(x), code.stored(x), NarrowingCode.elements(x, new boolean[1], new byte[1]));
            }
        }
    }
}
