// Compiled frames fill the stack, and then each must become several interpreted ones, starting with the deepest.
// @gcstress 5000
package exceptions;

public class StackOverflowInDeoptimization {
    static class Step {
        long weight() { return 1; }
    }

    static class Heavy extends Step {
        long weight() { return 3; }
    }

    static Step step = new Step();
    static Step heavy;
    static int entered, left;
    static boolean surprised;

    static long outer(int depth, long a, long b) { return middle(depth, a + 1, b, a ^ b, a * 3) + 1; }

    static long middle(int depth, long a, long b, long c, long d) { return inner(depth, a, b, c, d, c + d, c - d) + 1; }

    static long inner(int depth, long a, long b, long c, long d, long e, long f) {
        long[] virtual = {a, b};
        entered++;
        try {
            long below = depth == 0 ? 0 : outer(depth - 1, a, b);
            if (surprised && (virtual[0] != a || e + f != 2 * c)) throw new AssertionError();
            return below + step.weight();
        } catch (StackOverflowError bottom) {
            surprised = true;
            step = heavy;
            return 0;
        } finally {
            left++;
        }
    }

    public static void main(String[] args) throws Exception {
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += outer(10, i, 7);
        System.out.println(sum);
        heavy = new Heavy();
        for (int i = 0; i < 3000; i++) sum += outer(10, i, 7);
        Thread small = new Thread(null, () -> {
            for (int round = 0; round < 3; round++) {
                entered = left = 0;
                long total = outer(Integer.MAX_VALUE, 1, 2);
                System.out.println(surprised + " " + (entered == left) + " " + (total > 500 && total <= 5L * entered));
            }
        }, "small", 300_000);
        small.start();
        small.join();
    }
}
