// A negative length throws from each allocating instruction, even behind a dimension of zero.
package arrays;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class NegativeSize {
    static int allocate(int form, int n) {
        return switch (form) {
            case 0 -> new byte[n].length;
            case 1 -> new long[n].length;
            case 2 -> new String[n].length;
            case 3 -> new int[n][2].length;
            case 4 -> new int[2][n].length;
            case 5 -> new int[0][n].length;
            default -> new int[-3].length;
        };
    }

    public static void main(String[] args) {
        while (rounds(100)) {
            for (int form = 0; form < 7; form++) {
                for (int n : new int[] {0, 3, -1, Integer.MIN_VALUE}) {
                    try {
                        show("length", form, allocate(form, n));
                    } catch (NegativeArraySizeException e) {
                        show("threw", form, e.getMessage());
                    }
                }
            }
        }
    }
}
