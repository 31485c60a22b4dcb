// Traces through hot code show every frame, those of inlined methods too, with exact lines.
package exceptions;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class CompiledTraces {
    static final class Box {
        final int[] items;

        Box(int size) { items = new int[size]; }
        int get(int i) { return items[i]; }
    }

    static int divide(int a, int b) { return a / b; }
    static int length(Object o) { return ((String) o).length(); }

    static int check(int x) {
        if (x == 13) throw new IllegalArgumentException("unlucky");
        return x;
    }

    static int middle(int size, int index, int divisor, Object text) {
        return new Box(size)
            .get(index)
            + divide(10, divisor)
            + length(text)
            + check(divisor);
    }

    static void outer(int size, int index, int divisor, Object text) {
        try {
            show("result", middle(size, index, divisor, text));
        } catch (RuntimeException e) {
            show(e.getClass().getName(), (Object) e.getStackTrace());
        }
    }

    public static void main(String[] args) {
        while (rounds(10_000)) outer(2, 1, 5, "text");
        while (rounds(WARM)) {
            outer(-1, 1, 5, "text");
            outer(2, 2, 5, "text");
            outer(2, 1, 0, "text");
            outer(2, 1, 5, 7);
            outer(2, 1, 5, null);
            outer(2, 1, 13, "text");
        }
    }
}
