// Integer division by a variable or constant zero throws, even when the result is not used.
package arithmetic;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class DivisionByZero {
    static int progress;

    @SuppressWarnings("divzero")
    static long divide(int form, int i, long l) {
        progress = form;
        long result = switch (form) {
            case 0 -> 1 / i;
            case 1 -> 1 % i;
            case 2 -> 1 / l;
            case 3 -> 1 % l;
            case 4 -> i / 0;
            case 5 -> i % 0;
            case 6 -> l / 0;
            case 7 -> l % 0;
            case 8 -> i / i;
            default -> {
                int unused = form / i;
                yield -1;
            }
        };
        progress = -1;
        return result;
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (int form = 0; form < 10; form++) {
                for (int divisor = 1; divisor >= 0; divisor--) {
                    try {
                        // The long divisor has a low half of zero.
                        show("result", form, divide(form, divisor, (long) divisor << 32), progress);
                    } catch (ArithmeticException e) {
                        show("threw", form, e.getMessage(), progress);
                    }
                }
            }
        }
    }
}
