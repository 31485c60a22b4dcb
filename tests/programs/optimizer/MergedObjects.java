// Objects and boxes that flow into phis are taken apart, and yet keep their identity, even through deoptimization.
package optimizer;

import static support.Rounds.*;

import java.util.Optional;

public class MergedObjects {
    record Vec(double x, long y) {
        static final Vec ZERO = new Vec(0, 0);

        Vec plus(int n) { return new Vec(x + n, y - n); }
    }

    static class Cell {
        int value;
        Object label;

        Cell(int value) { this.value = value; }
    }

    static Object kept;
    static boolean surprise;

    static Vec sum(Vec start, int n) {
        Vec v = start;
        for (int i = 0; i < n; i++) {
            if (i % 3 != 0) {
                v = v.plus(i);
            }
            if (surprise && i == n - 1) {
                kept = v;
            }
        }
        return v;
    }

    static long swap(int n) {
        Vec a = new Vec(1, 2), b = new Vec(3, 4);
        for (int i = 0; i < n; i++) {
            Vec old = a;
            a = b.plus(i);
            b = old;
        }
        return a.y + 100 * b.y;
    }

    static boolean twoNames(int n) {
        Vec a = new Vec(n, 0), b = n % 2 == 0 ? a : new Vec(n, 0), c = n % 3 == 0 ? a : new Vec(n, 0);
        return surprise ? a == b || b == c : b.x == c.x;
    }

    static int stale(Cell shared, boolean own) {
        Cell c = own ? new Cell(5) : shared;
        shared.value++;
        return c.value + shared.value--;
    }

    static int written(Cell shared, boolean own) {
        Cell c = own ? new Cell(5) : shared;
        c.value = 9;
        int seen = shared.value;
        shared.value = 1;
        return seen + c.value;
    }

    static int writtenBetweenPhis(Cell shared, int which, int x) {
        Cell own = new Cell(x);
        shared.label = null;
        if (x % 2 == 0) {
            return 0;
        }
        (which != 0 ? (which > 1 ? shared : own) : own).value = 77;
        int y = x % 3 == 0 ? which : x * x;
        return own.value + y;
    }

    static int chain(int n) {
        Cell head = new Cell(0);
        for (int i = 1; i < n; i++) {
            Cell next = new Cell(i);
            next.label = head;
            head = next;
        }
        return head.value + (head.label instanceof Cell c ? c.value : -1);
    }

    static String boxes(int from, int n) {
        Long total = 0L;
        Integer last = from;
        for (int i = 0; i < n; i++) {
            total += last;
            last = last + 1;
        }
        if (surprise) {
            return total + " " + (total == Long.valueOf(total.longValue())) + " " + (last == Integer.valueOf(from + n));
        }
        return total + last > 0 ? "positive" : "not";
    }

    static Integer box(int x) { return x; }

    static Optional<String> find(int x) { return x % 2 == 0 ? Optional.empty() : Optional.of("odd"); }

    static Object optional(int x) {
        Optional<String> found = find(x);
        return surprise ? found == Optional.<String>empty() : found.orElse("even");
    }

    static void all(Cell shared) {
        Vec start = new Vec(1, 1);
        show("sum", sum(Vec.ZERO, 9), sum(Vec.ZERO, 1) == Vec.ZERO, kept == Vec.ZERO, sum(start, 0) == start, sum(start, 5) == kept);
        show("swap", swap(0), swap(7));
        show("names", twoNames(1), twoNames(2), twoNames(3), twoNames(6));
        show("cells", stale(shared, true), stale(shared, false), written(shared, true), written(shared, false), chain(1), chain(5));
        show("boxes", boxes(-130, 3), boxes(1, 5), boxes(120, 7), boxes(120, 8), boxes(-128, 1));
        show("cache", box(-129) == box(-129), box(-128) == box(-128), box(127) == box(127), box(128) == box(128), box(Integer.MAX_VALUE));
        show("optional", optional(1), optional(2));
    }

    public static void main(String[] args) {
        Cell shared = new Cell(1);
        while (rounds(HOT)) {
            all(shared);
        }
        long sum = 0;
        for (int i = 0; i < 50_000; i++) {
            sum += writtenBetweenPhis(kept instanceof Cell c ? c : (Cell) (kept = new Cell(0)), i % 11, i);
        }
        show("between", sum);
        surprise = true;
        all(shared);
        show("null", sum(null, 1));
    }
}
