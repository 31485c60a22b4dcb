// A spinning thread sees a volatile write and all before it, and a volatile read does not pass a write.
// @host qemu on x86-64 lets a load-acquire pass a store-release, which ARM64 does not
package threads;

import static support.Rounds.show;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import support.Threads;

public class VolatileOrdering {
    static volatile boolean ready;
    static int payload;

    static final class Cell {
        volatile int a, b;
        int seenA, seenB;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread reader = Threads.start(() -> {
            while (!ready) {}
            show("published", payload);
        });
        Thread.sleep(20);
        payload = 42;
        ready = true;
        reader.join();

        Cell[] cells = new Cell[10_000];
        Arrays.setAll(cells, i -> new Cell());
        int reordered = 0;
        for (int pass = 1; pass <= 10; pass++) {
            int mark = pass;
            AtomicInteger arrived = new AtomicInteger();
            Threads.inParallel(2, side -> {
                arrived.incrementAndGet();
                while (arrived.get() < 2) Thread.onSpinWait();
                for (Cell cell : cells) {
                    if (side == 0) {
                        cell.a = mark;
                        cell.seenB = cell.b;
                    } else {
                        cell.b = mark;
                        cell.seenA = cell.a;
                    }
                }
            });
            for (Cell cell : cells) {
                if (cell.seenA != mark && cell.seenB != mark) reordered++;
            }
        }
        show("cells where both threads missed the other's write", reordered);
    }
}
