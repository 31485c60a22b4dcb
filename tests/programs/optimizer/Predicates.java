// The result of an inlined predicate decides a branch, alone or while it is also needed elsewhere.
package optimizer;

import static support.Rounds.*;

public class Predicates {
    static boolean either(int a) { return a % 3 == 0 || a % 5 == 0; }
    static boolean partly(int a, boolean given) { return a % 2 == 0 ? given : a % 7 == 0; }
    static int sign(int a) { return a < 10 ? -1 : a > 20 ? 1 : 0; }
    static String name(int a, String other) { return a % 4 == 0 ? null : a % 4 == 1 ? "one" : other; }

    static int sum(int n, String other, int divisor) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            if (either(i)) sum += i;
            if (!partly(i, sum > 40)) sum ^= 5;
            if (sign(i) >= 0) sum += 3;
            if (name(i, other) != null) sum *= 3;
            boolean kept = either(i + 1);
            if (kept) sum += 100 / divisor;
            if (!kept) sum--;
        }
        return sum;
    }

    static int firstMiss(int from) {
        while (either(from) || partly(from, true)) from++;
        return from;
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            show("sum", sum(30, "other", 7), sum(30, null, 9));
            show("firstMiss", firstMiss(0), firstMiss(2), firstMiss(14));
        }
        try {
            sum(30, null, 0);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
