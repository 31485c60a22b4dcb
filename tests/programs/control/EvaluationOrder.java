// A value on the operand stack keeps what it had when pushed, although its variable changes afterwards.
package control;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class EvaluationOrder {
    static int counter;

    static int next() {
        return ++counter;
    }

    static int digits(int a, int b, int c) {
        return a * 100 + b * 10 + c;
    }

    static void locals(int a, long l, double d, boolean choice) {
        show("iinc", a + a++, a++ + a, a - --a, digits(a, a++, a), a = a++, a);
        show("store", a + (a = 3), (a = 4) * a, digits(a, a = 1, a), l + (l = 7) + l, d / (d = 4) + d);
        show("across a branch", a + (choice ? a = 5 : a--) + a, l - (choice && l++ > 0 ? l : -l));
        int b = 9;
        a ^= b ^= a ^= b;
        show("chained", a, b, a < (a = 100), b == b++);
    }

    static void arrays(int[] a, int[] b) {
        int i = 0;
        int[] first = a;
        a[i] = i = 2;
        a[i--] = a[i] + i;
        a[(a = b)[0]] += 50;
        show("arrays", first, b, i);
    }

    static void fields() {
        counter = 1;
        counter += next();
        show("static", counter, counter + next() + counter, digits(counter, next(), counter));
    }

    public static void main(String[] args) {
        while (rounds(1000)) {
            locals(2, 3, 6, true);
            locals(2, 3, 6, false);
            arrays(new int[] {5, 6, 7}, new int[] {1, 0, 0});
            fields();
        }
    }
}
