// The double instructions on every pair of edge values, and with a constant on either side.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class DoubleOperations {
    static void operate(double a, double b) {
        show("a b + - * / %", a, b, a + b, a - b, a * b, a / b, a % b);
    }

    // Several of these look like identities, and are not for -0.0, NaN or infinity.
    static void withConstants(double a) {
        show("a -a 0-a a+0 a-0 a*0 a*1 a-a a/a", a, -a, 0 - a, a + 0, a - 0, a * 0, a * 1, a - a, a / a);
        show("a*2 a/2 a/3 1/a a/0 a%2 2%a", a * 2, a / 2, a / 3, 1 / a, a / 0, a % 2, 2 % a);
        show("rounded at each step", a * 10 - 1, a * a - 0.01, a + 1 + 1 - a);
    }

    public static void main(String[] args) {
        while (rounds(12)) {
            for (double a : Edges.DOUBLES) {
                for (double b : Edges.DOUBLES) {
                    operate(a, b);
                }
            }
        }
        while (rounds(150)) {
            for (double a : Edges.DOUBLES) {
                withConstants(a);
            }
        }
    }
}
