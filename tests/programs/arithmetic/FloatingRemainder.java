// frem and drem are exact, truncate the quotient, and take the sign of the dividend.
package arithmetic;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class FloatingRemainder {
    static final double[][] PAIRS = {
        {5.5, 2}, {-5.5, 2}, {5.5, -2}, {-4, 2}, {1, 0.1}, {0.3, 0.1}, {7, 7.5}, {1e30, 7}, {1e300, 1e-5}, {1e-310, 3e-320},
    };

    static void remainder(double a, double b) {
        show("a b drem frem", a, b, a % b, (float) a % (float) b);
    }

    // The other values must survive what is a call on most processors.
    static double amidLiveValues(int i, long l, double a, double b) {
        return i + (l + (a * 2 + (a % b + (float) b % 0.75f) * b)) + i * l;
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (double[] pair : PAIRS) {
                remainder(pair[0], pair[1]);
                show("amid live values", amidLiveValues(3, 1L << 33, pair[0], pair[1]));
            }
        }
        // Quotients just short of an integer, and around the largest that a double holds exactly.
        long sum = 0;
        for (int i = 1; i < 40_000; i++) {
            double b = i % 3 == 0 ? i % 1000 : 0.1 * i, a = Math.scalb(b * i, i % 45);
            sum = sum * 31 + bits(a, b) + bits(Math.nextDown(a), b) + bits(i * Double.MIN_VALUE, 7 * Double.MIN_VALUE);
        }
        show("near multiples", sum);
    }

    static long bits(double a, double b) {
        return Double.doubleToLongBits(a % b) + 3 * Double.doubleToLongBits(-a % b) + 5L * Float.floatToIntBits((float) -a % (float) -b);
    }
}
