// swap, pop2 and every form of the dup instructions, on values of mixed types and categories.
package bytecode;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class StackShuffles {
    static void print(int a, Object b, float c, Object d, int e, Object f) { show("narrow", a, b, c, d, e, f); }
    static void print(Object a, int b, Object c, float d, Object e, int f) { show("narrow", a, b, c, d, e, f); }
    static void print(long a, int b, Object c, long d) { show("long", a, b, c, d); }
    static void print(int a, Object b, double c, int d, Object e) { show("over a double", a, b, c, d, e); }
    static void print(Object a, long b, Object c) { show("over a long", a, b, c); }
    static void print(double a, long b, double c) { show("wide", a, b, c); }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            StackShufflesCode.shuffle(1, new int[] {2}, 3f, "four", 5L << 40, 6.5);
            show("swap", StackShufflesCode.swaps(10, 3), StackShufflesCode.exchangeLocals(10, 3));
        }
    }
}
