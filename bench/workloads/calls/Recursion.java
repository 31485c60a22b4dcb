package calls;

import support.Checksum;
import support.Scale;

/** Computes the Fibonacci, Takeuchi and Ackermann functions naively: static calls and little else. */
public class Recursion {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int takeuchi(int x, int y, int z) {
        return y >= x ? z : takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
    }

    static long ackermann(long m, long n) {
        if (m == 0) {
            return n + 1;
        }
        return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 6700);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            int wobble = round % 3;
            sum.add(fibonacci(21 + wobble));
            sum.add(takeuchi(18 + wobble, 12 + wobble, 6 + wobble));
            sum.add(ackermann(2, 60 + wobble));
        }
        sum.print();
    }
}
