// The int instructions on every pair of edge values, with both operands in variables.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class IntOperations {
    static void operate(int a, int b) {
        show("a b + - * & | ^ neg", a, b, a + b, a - b, a * b, a & b, a | b, a ^ b, -a);
        if (b != 0) {
            show("/ %", a / b, a % b);
        }
    }

    public static void main(String[] args) {
        while (rounds(12)) {
            for (int a : Edges.INTS) {
                for (int b : Edges.INTS) {
                    operate(a, b);
                }
            }
        }
    }
}
