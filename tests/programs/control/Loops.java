// Nested loops with labelled exits, loops that never run, and counters that wrap around.
package control;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Loops {
    static int labelled(int n) {
        int sum = 0;
        outer:
        for (int i = 0; i < n; i++) {
            for (int j = n; j > 0; j -= 2) {
                if (j == i) continue outer;
                int k = 0;
                do {
                    if (i * j * k > 150) break outer;
                    if (k == 2) continue;
                    sum = sum * 3 + i - j + k;
                } while (++k < i);
            }
        }
        return sum;
    }

    static long wrapping(int start) {
        long trips = 0;
        for (int i = start; i > 0; i++) trips++;
        for (byte b = 120; b > 0; b++) trips += 100;
        for (char c = 3; c < 10; c--) trips += 10_000;
        for (long l = Long.MIN_VALUE + 2; l < 0; l--) trips += 1_000_000;
        return trips;
    }

    // Each variable takes another's value from the previous trip.
    static long rotating(int n) {
        long a = 1, b = 2, c = 3;
        while (n-- > 0) {
            long t = a;
            a = b;
            b = c;
            c = t + n;
        }
        return a * 10_000 + b * 100 + c;
    }

    static int halvings(double x) {
        int n = 0;
        for (; x > 1 && n < 20; x /= 2) n++;
        return n;
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            show("labelled", labelled(0), labelled(3), labelled(9));
            show("wrapping", wrapping(Integer.MAX_VALUE - 4), wrapping(0));
            show("rotating", rotating(0), rotating(1), rotating(8));
            show("halvings", halvings(100), halvings(Double.NaN), halvings(Double.POSITIVE_INFINITY));
        }
    }
}
