// Threads allocate at the same time and pass objects to each other, while collections stop them all.
// @flags -Xmx32m -Xmn2m
// @gcstress 500
package gc;

import static support.Rounds.show;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import support.Threads;

public class ParallelAllocation {
    record Parcel(int value, int[] contents, String label) {
        boolean intact() {
            return contents[0] == 0 && contents[contents.length - 1] == value && label.equals(Integer.toString(value));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        AtomicReferenceArray<Parcel> shelf = new AtomicReferenceArray<>(512);
        AtomicInteger intact = new AtomicInteger();
        Threads.inParallel(4, number -> {
            for (int i = 0; i < 8000; i++) {
                int[] contents = new int[2 + i % 500];
                int value = contents[contents.length - 1] = i * 4 + number;
                Parcel old = shelf.getAndSet(i * 7 & 511, new Parcel(value, contents, Integer.toString(value)));
                if (old == null || old.intact()) intact.incrementAndGet();
                if (i == number * 1000) System.gc();
            }
        });
        show("intact", intact.get());
    }
}
