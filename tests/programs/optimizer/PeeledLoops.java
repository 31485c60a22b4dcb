// Optimized code can be entered at any loop of a nest, with locks held and values on hand, and left again.
package optimizer;

import static support.Rounds.*;

public class PeeledLoops {
    static long nest(int outer, int middle, int inner) {
        long sum = 0;
        double real = 0.5;
        int[] cell = new int[1];
        rows:
        for (int i = 0; i < outer; i++) {
            StringBuilder row = new StringBuilder();
            for (int j = 0; j < middle; j++) {
                synchronized (cell) {
                    for (int k = 0; k < inner; k++) {
                        sum = sum * 31 + i + j * k + cell[0]++;
                        if (k == inner - 2 && j == 2 && i % 3 == 1) continue rows;
                        if (i == outer - 1 && j == middle - 1 && k == 5) break rows;
                    }
                }
                int k = inner;
                do {
                    try {
                        real += 1000 / (k - i * 40 - 1);
                    } catch (ArithmeticException e) {
                        row.append(j);
                    }
                } while (--k > 0);
            }
            sum += row.toString().hashCode();
        }
        return sum + (long) real + (Thread.holdsLock(cell) ? 1 : 0);
    }

    static int rotate(int trips) {
        int a = 1, b = 2, c = 3;
        long x = 4, y = 5;
        double p = 6, q = 7;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j < trips; j++) {
                int t = a; a = b; b = c; c = t;
                long u = x; x = y; y = u;
                double v = p; p = q; q = v;
            }
            a += i;
        }
        return (int) (a + 10 * b + 100 * c + 1000 * x + 10000 * y + 100000 * p + 1000000 * q);
    }

    public static void main(String[] args) {
        show("nest", nest(5, 4, 20000), nest(4, 900, 7), nest(900, 3, 7));
        show("rotate", rotate(50001), rotate(2), rotate(7), rotate(0));
    }
}
