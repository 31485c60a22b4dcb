// The float instructions on every pair of edge values, and with a constant on either side.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class FloatOperations {
    static void operate(float a, float b) {
        show("a b + - * / %", a, b, a + b, a - b, a * b, a / b, a % b);
    }

    // Several of these look like identities, and are not for -0.0, NaN or infinity.
    static void withConstants(float a) {
        show("a -a 0-a a+0 a-0 a*0 a*1 a-a a/a", a, -a, 0 - a, a + 0, a - 0, a * 0, a * 1, a - a, a / a);
        show("a*2 a/2 a/3 1/a a/0 a%2 2%a", a * 2, a / 2, a / 3, 1 / a, a / 0, a % 2, 2 % a);
        show("rounded at each step", a * 0.1f + 0.7f, a * a - 0.01f, a + 1 + 1 - a);
    }

    public static void main(String[] args) {
        while (rounds(12)) {
            for (float a : Edges.FLOATS) {
                for (float b : Edges.FLOATS) {
                    operate(a, b);
                }
            }
        }
        while (rounds(150)) {
            for (float a : Edges.FLOATS) {
                withConstants(a);
            }
        }
    }
}
