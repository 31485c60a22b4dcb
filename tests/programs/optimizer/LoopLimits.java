// Counted loops stop where they should, and check what they should, when their counters get near the ends of int.
package optimizer;

import static support.Rounds.*;

import support.Edges;

public class LoopLimits {
    static final int[] A = new int[64];
    static int trips;

    interface Loop {
        void run(int[] a, int from, int to, int step);
    }

    // Each loop indexes the array, so that one whose counter wraps soon ends.
    static final Loop[] LOOPS = {
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += a[i - from]; },
        (a, from, to, step) -> { for (int i = from; i <= to; i++) trips += a[i - from]; },
        (a, from, to, step) -> { for (int i = from; i < to; i += 3) trips += a[i - from]; },
        (a, from, to, step) -> { for (int i = from; i <= to; i += step) trips += a[i - from]; },
        (a, from, to, step) -> { for (int i = to; i > from; i--) trips += a[to - i]; },
        (a, from, to, step) -> { for (int i = to; i >= from; i--) trips += a[to - i]; },
        (a, from, to, step) -> { for (int i = to; i >= from; i -= 2) trips += a[i - from]; },
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += a[i] + a[i + 1]; },
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += a[i * 2 - from * 2 >> 1] + a[i + step]; },
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += a[(i << 1) - i]; },
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += i + step > 0 ? a[i - from] : -a[i - from]; },
        (a, from, to, step) -> { for (int i = from; i < to; i++) trips += a[i - from] + i / 4 + i % 8; },
    };

    static String outcome(Loop loop, int[] a, int from, int to, int step) {
        trips = 0;
        try {
            loop.run(a, from, to, step);
            return "" + trips;
        } catch (ArrayIndexOutOfBoundsException e) {
            return trips + e.getMessage();
        } catch (NullPointerException e) {
            return trips + "null";
        }
    }

    public static void main(String[] args) {
        java.util.Arrays.setAll(A, i -> i * i + 1);
        int[][] ranges = {
            {0, 0}, {5, 2}, {Integer.MAX_VALUE, Integer.MIN_VALUE}, {0, 1}, {0, 7}, {Integer.MAX_VALUE - 41, Integer.MAX_VALUE - 4},
            {Integer.MIN_VALUE + 4, Integer.MIN_VALUE + 41}, {Integer.MIN_VALUE + 1, Integer.MIN_VALUE + 2}, {Integer.MAX_VALUE - 2, Integer.MAX_VALUE - 1},
            {Integer.MAX_VALUE - 40, Integer.MAX_VALUE}, {Integer.MIN_VALUE, Integer.MIN_VALUE + 40}, {0, 63}, {0, 64}, {0, 65}, {-1, 9},
            {Integer.MIN_VALUE, Integer.MAX_VALUE},
        };
        for (Loop loop : LOOPS) {
            for (int i = 0; i < 100; i++) {
                loop.run(A, 0, 50, 1);
            }
            StringBuilder line = new StringBuilder(outcome(loop, null, 3, 3, 1));
            for (int[] range : ranges) {
                line.append(' ').append(outcome(loop, A, range[0], range[1], 1).hashCode());
            }
            for (int step : Edges.INTS) {
                line.append(' ').append(step == 0 ? 0 : outcome(loop, A, 1, 30, step).hashCode());
            }
            show("loop", line);
        }
    }
}
