// OutOfMemoryError is caught, from small and huge requests and on any thread, and the heap is usable afterwards.
// @flags -Xmx16m
// @gcstress 1000
package gc;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import support.Threads;

public class OutOfMemory {
    record Link(Link next, long[] ballast) {}

    static int fill(int longs) {
        Link head = null;
        int count = 0;
        try {
            for (;; count++) head = new Link(head, new long[longs]);
        } catch (OutOfMemoryError e) {
            for (; head != null; head = head.next) count--;
            return count;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        while (rounds(3)) {
            attempt("larger than the heap", () -> new byte[100 << 20].length);
            thrown("size overflows 32 bits", () -> show("length", new long[1 << 29].length));
            thrown("longest array", () -> show("length", new Object[Integer.MAX_VALUE].length));
            thrown("many dimensions", () -> show("length", new int[1000][100_000].length));
            show("links lost in a full heap", fill(200), fill(20_000));
            show("usable", new byte[4 << 20].length);
        }
        Threads.start(() -> show("on another thread", fill(1000))).join();
    }
}
