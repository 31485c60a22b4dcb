// Direct, mutual and virtual recursion, in which a method is compiled while its interpreted frames are live.
package calls;

import static support.Rounds.show;

public class Recursion {
    static final class Tree {
        final Tree left, right;

        Tree(int depth) {
            left = depth > 0 ? new Tree(depth - 1) : null;
            right = depth > 1 ? new Tree(depth - 2) : null;
        }

        long weigh(double scale) {
            return (long) scale + (left == null ? 0 : left.weigh(scale * 1.5)) + (right == null ? 0 : right.weigh(scale + 1));
        }
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int ackermann(int m, int n) {
        return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    static long down(int n, long carried) {
        return n == 0 ? carried : n + across(n - 1, carried * 0.5) * 3;
    }

    static long across(int n, double carried) {
        return n == 0 ? -1 : down(n - 1, (long) carried + n) - n;
    }

    public static void main(String[] args) {
        show("mutual", down(4000, 1));
        show("fibonacci", fibonacci(24));
        show("ackermann", ackermann(2, 100), ackermann(3, 5));
        show("tree", new Tree(17).weigh(1));
    }
}
