// multianewarray with all or some dimensions given, with empty ones, and with distinct rows.
package arrays;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class MultiDimensional {
    static void create(int a, int b, int c) {
        long[][][] full = new long[a][b][c];
        String[][][] partial = new String[a][b][];
        byte[][] bytes = new byte[b][c];
        for (int i = 0; i < a; i++) {
            for (int j = 0; j < b; j++) {
                for (int k = 0; k < c; k++) {
                    full[i][j][k] += 100 * i + 10 * j + k;
                }
            }
        }
        show("arrays", full, partial, bytes);
        show("classes", full.getClass().getName(), partial.getClass().getName(), a > 0 ? full[0].getClass().getName() : "");
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            create(2, 3, 2);
            create(0, 3, 2);
            create(2, 0, 2);
            create(1, 1, 0);
            show("seven dimensions", (Object) new boolean[1][2][1][1][1][2][1]);
            show("ragged", (Object) new int[][] {{1}, null, {}, {2, 3}});
        }
    }
}
