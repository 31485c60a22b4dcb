// A range check that is made ahead of its loop, or not at all, still fails on the very trip that it should.
package optimizer;

import static support.Rounds.*;

import java.util.Arrays;

public class LinearIndexes {
    static int sum;

    interface Loop {
        void run(int[] a, int[] b, int n, long start);
    }

    static final Loop[] LOOPS = {
        (a, b, n, start) -> { for (int i = 0; i <= a.length; i++) { sum += b[i]; if (i == n) break; sum = sum * 3 + a[i]; } },
        (a, b, n, start) -> { for (int i = 0; i < n; i++) sum = sum * 3 + a[(int) (start + i)]; },
        (a, b, n, start) -> { for (int i = 0, k = (int) start; i < n; i++) sum = sum * 3 + a[k++]; },
        (a, b, n, start) -> { for (int i = 0, k = (int) start; i < n; i += 4) sum = sum * a[k++] + a[k++] - a[k++] + b[i]; },
        (a, b, n, start) -> { for (int i = n, k = (int) start; i > 0; i -= 3, k += 2) sum = sum * 3 + a[k] + b[k + i]; },
        (a, b, n, start) -> { for (int i = 0, k = 45 + (int) start; i <= n; i++, k--) sum = sum * 3 + a[k] + b[2 * k + i >> 1] + b[k + i]; },
        (a, b, n, start) -> { for (int i = 0, k = (int) start; i < n; i++, k += 1 << 30) sum = sum * 3 + a[k * 4 + i]; },
        // Each trip of these loads what the one before has stored.
        (a, b, n, start) -> { for (int i = (int) start + 1; i < n; i++) a[i] = a[i - 1] * a[i - 1] + b[i]; },
        (a, b, n, start) -> { for (int i = n; i > start; i -= 2) a[i - 2] = b[i] * a[i] + a[i - 1]; },
        (a, b, n, start) -> { for (int i = 0; i < n; i++) a[i + 1] = i > 3 ? b[i + 1] * a[i + (int) start] : sum++; },
        (a, b, n, start) -> { for (int i = 1, k = (int) start; i < n; i++, k++) { a[k + 1] = a[k] * b[i] + 1; b[i] = i; } },
    };

    static int[] numbers(int length) {
        int[] numbers = new int[length];
        Arrays.setAll(numbers, i -> i * i + 1);
        return numbers;
    }

    static int outcome(Loop loop, int[] a, int[] b, int n, long start) {
        String end = "";
        sum = 0;
        try {
            loop.run(a, b, n, start);
        } catch (ArrayIndexOutOfBoundsException e) {
            end = e.getMessage();
        } catch (NullPointerException e) {
            end = "null";
        }
        return (sum + end + Arrays.hashCode(a)).hashCode();
    }

    public static void main(String[] args) {
        for (Loop loop : LOOPS) {
            for (int i = 0; i < 100; i++) {
                loop.run(numbers(64), numbers(128), 40, 0);
            }
            int[] both = numbers(64);
            StringBuilder line = new StringBuilder().append(outcome(loop, both, both, 40, 0));
            for (long start : new long[] {Long.MAX_VALUE - 5, 0, 1, 24, 25, -1, 1L << 32, Integer.MAX_VALUE - 5}) {
                for (int n : new int[] {40, 100, 63, 64, 65, 84, 85, 1, 0, -7}) {
                    line.append(' ').append(outcome(loop, numbers(64), numbers(128), n, start));
                }
            }
            show("loop", line, outcome(loop, null, null, 0, 0), outcome(loop, new int[0], numbers(9), 1, 0));
        }
    }
}
