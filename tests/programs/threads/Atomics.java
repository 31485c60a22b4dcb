// Atomic updates from several threads lose nothing.
// @gcstress 200
package threads;

import static support.Rounds.show;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import support.Threads;

public class Atomics {
    record Link(int value, Link next) {}

    static final AtomicIntegerFieldUpdater<Atomics> FIELD = AtomicIntegerFieldUpdater.newUpdater(Atomics.class, "field");
    volatile int field;

    public static void main(String[] args) throws InterruptedException {
        AtomicInteger ints = new AtomicInteger();
        AtomicLong longs = new AtomicLong(), swapped = new AtomicLong();
        AtomicIntegerArray array = new AtomicIntegerArray(3);
        AtomicReference<Link> stack = new AtomicReference<>();
        LongAdder adder = new LongAdder();
        Atomics object = new Atomics();
        Threads.inParallel(4, number -> {
            for (int i = 0; i < 5000; i++) {
                int value = i;
                ints.incrementAndGet();
                longs.updateAndGet(x -> x + 0x100000001L);
                array.addAndGet(i % 3, number);
                adder.add(swapped.getAndSet(i));
                FIELD.getAndDecrement(object);
                stack.updateAndGet(top -> new Link(value, top));
            }
        });
        long linked = 0;
        for (Link link = stack.get(); link != null; link = link.next) linked += link.value;
        show("totals", ints, longs, array, adder.sum() + swapped.get(), object.field, linked);
    }
}
