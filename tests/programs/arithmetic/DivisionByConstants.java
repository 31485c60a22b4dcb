// Division and remainder by constants, which compilers turn into shifts and multiplications.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class DivisionByConstants {
    static void ints(int a) {
        show("int / 2^n", a, a / 1, a / -1, a / 2, a / -2, a / 16, a / (1 << 30), a / Integer.MIN_VALUE);
        show("int % 2^n", a % 1, a % -1, a % 2, a % -2, a % 16, a % (1 << 30), a % Integer.MIN_VALUE);
        show("int /", a / 3, a / -3, a / 5, a / 6, a / 7, a / -7, a / 10, a / 641, a / 1000000007, a / Integer.MAX_VALUE);
        show("int %", a % 3, a % -3, a % 5, a % 6, a % 7, a % -7, a % 10, a % 641, a % 1000000007, a % Integer.MAX_VALUE);
        if (a != 0) {
            show("constant / int", 0 / a, 100 / a, -100 % a, Integer.MIN_VALUE / a, Integer.MIN_VALUE % a);
        }
    }

    static void longs(long a) {
        show("long / 2^n", a, a / 1, a / -1, a / 2, a / -4, a / (1L << 31), a / (1L << 32), a / Long.MIN_VALUE);
        show("long % 2^n", a % 1, a % -1, a % 2, a % -4, a % (1L << 31), a % (1L << 32), a % Long.MIN_VALUE);
        show("long /", a / 3, a / -3, a / 7, a / 10, a / 15, a / 1000000007, a / 10000000019L, a / Long.MAX_VALUE);
        show("long %", a % 3, a % -3, a % 7, a % 10, a % 15, a % 1000000007, a % 10000000019L, a % Long.MAX_VALUE);
        if (a != 0) {
            show("constant / long", 100 / a, -100 % a, Long.MIN_VALUE / a, Long.MIN_VALUE % a);
        }
    }

    static long digest(long x) {
        int i = (int) x;
        return i / 3 + i / 7 + i / -10 + i % 641 + i / 8 + i % 8 + x / 3 + x / 7 + x / -15 + x % 1000000007 + x / 8 + x % 8;
    }

    public static void main(String[] args) {
        while (rounds(80)) {
            for (int i = 0; i < Edges.INTS.length; i++) {
                ints(Edges.INTS[i]);
                longs(Edges.LONGS[i]);
            }
        }
        long sum = 0, x = 1;
        for (int i = 0; i < 30_000; i++) {
            x = x * 6364136223846793005L + 1442695040888963407L;
            sum = sum * 31 + digest(x >> (i & 63));
        }
        show("random dividends", sum);
    }
}
