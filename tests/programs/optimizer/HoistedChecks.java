// A check that moves ahead of its loop must not fail sooner than it would have, and a load must not miss a store.
package optimizer;

import static support.Rounds.*;

public class HoistedChecks {
    static class Cell {
        int value = 1;
        Object link = "link";
    }

    static class Wide {
        long bits = 0x1234567_7654321L, more = bits;
    }

    static int done;

    static void late(Cell cell, Object o, int divisor, int[] a, int index, int from) {
        for (int i = 0; i < 20; i++) {
            done++;
            if (i >= from) {
                done += cell.value + ((Cell) o).value + 100 / divisor + a[index];
            }
        }
    }

    static void tested(Object o, int divisor, int[] a, int index) {
        for (int i = 0; i < 20; i++) {
            if (o instanceof Cell cell) done += cell.link.hashCode();
            if (divisor != 0) done += 100 / divisor;
            if (a != null && index >= 0 && index < a.length) done += a[index];
        }
    }

    static void aliased(Cell x, Cell y, int[] a, int[] b) {
        for (int i = 0; i < 20; i++) {
            done += x.value + a[1];
            y.value += i;
            b[i & 3] += i;
            System.arraycopy(b, 2, b, 1, 1);
            done += a[1];
        }
    }

    static void report(String label, Effect effect) {
        done = 0;
        thrown(label, effect);
        show("done", done);
    }

    public static void main(String[] args) {
        Cell cell = new Cell();
        int[] a = {1, 2, 3, 4};
        for (int from : new int[] {20, 7}) {
            for (int failing = 0; failing < 5; failing++) {
                for (int i = 0; i < 100; i++) {
                    late(cell, cell, 3, a, 1, 2);
                    tested(i % 4 == 0 ? "" : cell, i % 4, i % 5 == 0 ? null : a, i % 6 - 1);
                    aliased(cell, new Cell(), a, new int[4]);
                }
                int f = failing;
                report("late", () -> late(f == 0 ? null : cell, f == 1 ? new Wide() : cell, f == 2 ? 0 : 3, f == 3 ? null : a, f == 4 ? 1 << 30 : 1, from));
                report("tested", () -> tested(new Wide(), 0, a, Integer.MAX_VALUE));
                report("aliased", () -> aliased(cell, cell, a, a));
            }
        }
    }
}
