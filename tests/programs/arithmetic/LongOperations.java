// The long instructions on every pair of edge values, with both operands in variables.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class LongOperations {
    static void operate(long a, long b) {
        show("a b + - * & | ^ neg", a, b, a + b, a - b, a * b, a & b, a | b, a ^ b, -a);
        if (b != 0) {
            show("/ %", a / b, a % b);
        }
    }

    public static void main(String[] args) {
        while (rounds(12)) {
            for (long a : Edges.LONGS) {
                for (long b : Edges.LONGS) {
                    operate(a, b);
                }
            }
        }
    }
}
