package scalar;

import support.Checksum;
import support.Scale;

/** Finds the longest Collatz chain in a range: long arithmetic, and division by a constant. */
public class Collatz {
    static final int FIRST = 1_000_000;

    static int steps(long n) {
        int steps = 0;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        return steps;
    }

    public static void main(String[] args) {
        int count = Scale.of(args, 3_200_000);
        long total = 0;
        int longest = 0;
        for (int n = FIRST; n < FIRST + count; n++) {
            int steps = steps(n);
            total += steps;
            longest = Math.max(longest, steps);
        }
        Checksum sum = new Checksum();
        sum.add(total);
        sum.add(longest);
        sum.print();
    }
}
