// A loop of over 32 KiB, which needs goto_w. javac copies each finally block once for every way out
// of its try block, so a little source makes much code and a long exception table.
package control;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class HugeMethod {
    static long huge(int n, long[] a) {
        long x = n;
        for (int i = 0; i < n; i++) {
            try { if (x % 2 == 0) continue; x += 1; } finally {
                try { if (x % 3 == 0) continue; x += 2; } finally {
                    try { if (x % 5 == 0) continue; x += 3; } finally {
                        try { if (x % 7 == 0) continue; x += 4; } finally {
                            try { if (x % 11 == 0) continue; x += 5; } finally {
                                a[0] += x * 31 + i;
                                a[1] ^= a[0] >>> 7;
                                a[2] -= a[1] * 3 + a[0];
                                a[3] += a[2] ^ a[1] << 5;
                                a[0] ^= a[3] / 5 + a[2];
                                a[1] += a[0] % 1000 - a[3];
                                a[2] ^= a[1] + a[3] * 9;
                                x = a[0] + a[1] + a[2] + a[3] + 100 / (i - 5000);
                            }
                        }
                    }
                }
            }
        }
        return x;
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            show("short run", huge(4, new long[4]));
        }
        long[] state = new long[4];
        try {
            huge(6000, state);
        } catch (ArithmeticException e) {
            show("long run", e.getMessage(), state, e.getStackTrace()[0].getLineNumber());
        }
    }
}
