// On-stack replacement enters nested loops and keeps live values of every type.
package jit;

import static support.Rounds.show;

public class OsrLiveValues {
    static void nested(int outer, int inner, long l, double d, String text) {
        boolean z = false;
        byte b = -1;
        char c = 'a';
        float f = 0.5f;
        int[] array = {0};
        Object none = null;
        for (int i = 0; i < outer; i++) {
            // These share slots: a reference in one block, and a number in the next.
            { Object temporary = new int[] {i}; array = (int[]) temporary; }
            long wide = l + i;
            for (int j = 0; j < inner; j++) {
                z ^= j % 3 == 0;
                b += 3;
                c ^= j & 7;
                f += 0.25f;
                d -= f;
                wide += j;
                array[0] += j;
            }
            l ^= wide;
        }
        show("nested", z, b, c, f, d, l, text, array, none);
    }

    static long inHandler(int trips) {
        try {
            throw new IllegalStateException("12345");
        } catch (IllegalStateException e) {
            long sum = 0;
            for (int i = 0; i < trips; i++) sum += i ^ 5;
            return sum + e.getMessage().length();
        }
    }

    // The loop runs with a long and a reference waiting on the operand stack.
    static String inExpression(long waiting, int trips) {
        return "sum " + (waiting + switch (trips) {
            default -> {
                int sum = 0;
                while (trips-- > 0) sum += trips;
                yield sum;
            }
        });
    }

    public static void main(String[] args) {
        nested(2, 60_000, 1L << 40, 1e9, "long inner loop");
        nested(3000, 3, -1, 0, "long outer loop");
        show("elsewhere", inHandler(100_000), inExpression(1L << 40, 100_000));
    }
}
