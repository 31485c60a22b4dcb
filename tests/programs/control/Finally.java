// finally runs on every way out of a block, and can replace a result or an exception.
package control;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Finally {
    static int leave(int how, StringBuilder log) {
        int result = 1;
        for (int i = 0; i < 2; i++) {
            try {
                try {
                    if (how == 0) return result;
                    if (how == 1) break;
                    if (how == 2) continue;
                    if (how >= 4) throw new IllegalStateException("first");
                    log.append("body ");
                } finally {
                    result += 10;
                    log.append("inner ");
                    if (how == 5) return result;
                    if (how == 6) throw new IllegalArgumentException("second");
                }
            } catch (IllegalStateException e) {
                log.append("caught ");
            } finally {
                result += 100;
                log.append("outer ");
            }
        }
        return result;
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (int how = 0; how < 7; how++) {
                StringBuilder log = new StringBuilder();
                try {
                    show("returned", how, leave(how, log), log.toString());
                } catch (RuntimeException e) {
                    show("threw", how, e.getMessage(), log.toString());
                }
            }
        }
    }
}
