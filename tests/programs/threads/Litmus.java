// Litmus tests of the memory model: two threads act on a cell at once, and an outcome that JLS 17.4 forbids never shows.
// The property "scale" multiplies the trials. Standard error has the control, an outcome that is allowed and needs a true race.
// @host qemu on x86-64 lets a load-acquire pass a store-release, which ARM64 does not
// @gcstress 5000
package threads;

import static support.Rounds.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import support.Threads;

public class Litmus {
    static final int SCALE = Integer.getInteger("scale", 1), CELLS = 500 * SCALE, STRIDE = 20, BATCHES = 3, LANES = 70;
    static final long PATIENCE = Integer.getInteger("patience", 2); // in milliseconds
    static final VarHandle X, Y, B0, B1, INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle DIRECT = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final ReentrantLock LOCK = new ReentrantLock();
    static volatile int staticX, staticY;
    static int serials;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            X = lookup.findVarHandle(Cell.class, "x", int.class);
            Y = lookup.findVarHandle(Cell.class, "y", int.class);
            B0 = lookup.findVarHandle(Cell.class, "b0", byte.class);
            B1 = lookup.findVarHandle(Cell.class, "b1", byte.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static final class Cell {
        final int serial = ++serials;
        final int[] ints = new int[LANES];
        final byte[] bytes = new byte[LANES];
        final Object[] objects = new Object[LANES];
        int x, y, r, s;
        byte b0, b1;
        Object object;
        volatile int vx, vy;
        volatile long vlong;
        volatile double vdouble;
        volatile boolean vflag;
        volatile Object vobject;
    }

    record Frozen(int number, int[] array) {}

    /** Returns how many trials ended in the outcome. */
    static int count(Consumer<Cell> first, Consumer<Cell> second, Predicate<Cell> outcome) throws InterruptedException {
        int seen = 0;
        Cell[] cells = new Cell[CELLS];
        for (int batch = 0; batch < BATCHES; batch++) {
            Arrays.setAll(cells, i -> new Cell());
            AtomicInteger arrivals = new AtomicInteger();
            Threads.inParallel(2, side -> act(side == 0 ? first : second, cells, arrivals));
            for (Cell cell : cells) {
                if (outcome.test(cell)) seen++;
            }
        }
        return seen;
    }

    /** The threads meet before each stride, or else one would soon be far ahead. They give up on that after a while. */
    static void act(Consumer<Cell> actor, Cell[] cells, AtomicInteger arrivals) {
        long deadline = System.nanoTime() + PATIENCE * 1_000_000;
        for (int start = 0, wanted = 2; start < CELLS; start += STRIDE, wanted += 2) {
            arrivals.incrementAndGet();
            for (int spins = 1; arrivals.get() < wanted && (spins % 256 != 0 || System.nanoTime() < deadline); spins++) {}
            for (int i = start; i < start + STRIDE; i++) actor.accept(cells[i]);
        }
    }

    static void forbid(String name, Consumer<Cell> first, Consumer<Cell> second, Predicate<Cell> outcome) throws InterruptedException {
        show(name, count(first, second, outcome));
    }

    /** Each thread writes its variable and reads the other's. One at least must see a write. */
    static void storeBuffering() throws InterruptedException {
        Predicate<Cell> neither = c -> c.r == 0 && c.s == 0;
        System.err.println("control: " + count(c -> { c.x = 1; c.r = c.y; }, c -> { c.y = 1; c.s = c.x; }, neither));
        forbid("SB, volatile int", c -> { c.vx = 1; c.r = c.vy; }, c -> { c.vy = 1; c.s = c.vx; }, neither);
        forbid("SB, volatile long and double", c -> { c.vlong = 1; c.r = (int) c.vdouble; }, c -> { c.vdouble = 1; c.s = (int) c.vlong; }, neither);
        forbid("SB, volatile boolean and reference",
            c -> { c.vflag = true; c.r = c.vobject == null ? 0 : 1; }, c -> { c.vobject = c; c.s = c.vflag ? 1 : 0; }, neither);
        forbid("SB, volatile static",
            c -> { staticX = c.serial; c.r = staticY; }, c -> { staticY = c.serial; c.s = staticX; }, c -> c.r < c.serial && c.s < c.serial);
        forbid("SB, volatile element",
            c -> { INTS.setVolatile(c.ints, 0, 1); c.r = (int) INTS.getVolatile(c.ints, 40); },
            c -> { INTS.setVolatile(c.ints, 40, 1); c.s = (int) INTS.getVolatile(c.ints, 0); }, neither);
        ByteBuffer direct = ByteBuffer.allocateDirect(256);
        forbid("SB, volatile outside the heap",
            c -> { DIRECT.setVolatile(direct, 0, c.serial); c.r = (int) DIRECT.getVolatile(direct, 128); },
            c -> { DIRECT.setVolatile(direct, 128, c.serial); c.s = (int) DIRECT.getVolatile(direct, 0); }, c -> c.r < c.serial && c.s < c.serial);
        forbid("SB, full fence", c -> { c.x = 1; VarHandle.fullFence(); c.r = c.y; }, c -> { c.y = 1; VarHandle.fullFence(); c.s = c.x; }, neither);
        forbid("SB, atomic updates",
            c -> { X.compareAndSet(c, 0, 1); c.r = (int) Y.getVolatile(c); }, c -> { Y.getAndSet(c, 1); c.s = (int) X.getVolatile(c); }, neither);
        forbid("SB, monitor", c -> { synchronized (c) { c.x = 1; } synchronized (c) { c.r = c.y; } },
            c -> { synchronized (c) { c.y = 1; } synchronized (c) { c.s = c.x; } }, neither);
    }

    /** A thread that sees the flag sees the data. It has read the data before, which invites the compiler to keep that. */
    static void messagePassing() throws InterruptedException {
        Predicate<Cell> stale = c -> c.r == 1 && c.s == 0;
        forbid("MP, volatile", c -> { c.x = 1; c.vy = 1; }, c -> { c.b0 = (byte) c.x; c.r = c.vy; c.s = c.x; }, stale);
        forbid("MP, data overwritten", c -> { c.x = 1; c.vy = 1; c.x = 2; }, c -> { c.r = c.vy; c.s = c.x; }, stale);
        forbid("MP, element", c -> { c.ints[9] = 1; c.vy = 1; }, c -> { int[] a = c.ints; c.x = a[9]; c.r = c.vy; c.s = a[9]; }, stale);
        forbid("MP, filled array", c -> { Arrays.fill(c.ints, 1); c.vy = 1; }, c -> { c.r = c.vy; c.s = c.ints[LANES - 1]; }, stale);
        forbid("MP, release and acquire", c -> { c.x = 1; Y.setRelease(c, 1); }, c -> { c.b0 = (byte) c.x; c.r = (int) Y.getAcquire(c); c.s = c.x; }, stale);
        forbid("MP, fences", c -> { c.x = 1; VarHandle.releaseFence(); c.y = 1; },
            c -> { c.b0 = (byte) c.x; c.r = c.y; VarHandle.acquireFence(); c.s = c.x; }, stale);
        forbid("MP, monitor", c -> { c.x = 1; synchronized (c) { c.y = 1; } }, c -> { c.b0 = (byte) c.x; synchronized (c) { c.r = c.y; } c.s = c.x; }, stale);
        forbid("MP, final fields", c -> c.object = new Frozen(1, new int[] {1}),
            c -> { if (c.object instanceof Frozen f) { c.r = 1; c.s = f.number & f.array[0]; } }, stale);
        forbid("MP, string", c -> c.object = "#" + c.serial,
            c -> { if (c.object instanceof String text) { c.r = 1; c.s = Integer.parseInt(text.substring(1)) == c.serial ? 1 : 0; } }, stale);
        forbid("MP, array's length and zeros", c -> c.object = new long[c.serial % 50 + 1],
            c -> { if (c.object instanceof long[] a) { c.r = 1; c.s = a.length == c.serial % 50 + 1 && a[a.length - 1] == 0 ? 1 : 0; } }, stale);
    }

    static void order() throws InterruptedException {
        forbid("load buffering", c -> { c.r = c.vx; c.vy = 1; }, c -> { c.s = c.vy; c.vx = 1; }, c -> c.r == 1 && c.s == 1);
        forbid("two and two writes", c -> { c.vx = 1; c.vy = 2; }, c -> { c.vy = 1; c.vx = 2; }, c -> c.vx == 1 && c.vy == 1);
        forbid("coherence", c -> X.setOpaque(c, 1), c -> { c.r = (int) X.getOpaque(c); c.s = (int) X.getOpaque(c); }, c -> c.r > c.s);
        forbid("one read, one value", c -> c.x = 1, c -> { int x = c.x; c.r = x; c.vy = 1; c.s = x; }, c -> c.r != c.s);
    }

    static void atomicity() throws InterruptedException {
        Consumer<Cell> locked = c -> { synchronized (c) { c.x++; } };
        Consumer<Cell> guarded = c -> { LOCK.lock(); c.x++; LOCK.unlock(); };
        forbid("monitor excludes", locked, locked, c -> c.x != 2);
        forbid("lock excludes", guarded, guarded, c -> c.x != 2);
        forbid("additions", c -> X.getAndAdd(c, 1), c -> X.getAndBitwiseOr(c, 2), c -> c.x != 3);
        forbid("one winner", c -> c.r = X.compareAndSet(c, 0, 1) ? 1 : 0, c -> c.s = X.compareAndSet(c, 0, 2) ? 1 : 0, c -> c.r + c.s != 1);
        forbid("atomic bytes side by side", c -> B0.compareAndSet(c, (byte) 0, (byte) 1), c -> B1.getAndAdd(c, (byte) 1), c -> c.b0 + c.b1 != 2);
        forbid("torn long", c -> c.vlong = -1, c -> c.r = Long.bitCount(c.vlong), c -> c.r % 64 != 0);
        forbid("hash while locked", c -> { synchronized (c) { c.r = c.hashCode(); } }, c -> c.s = c.hashCode(), c -> c.r != c.s || c.r != c.hashCode());
        Object[] full = new Object[LANES];
        Arrays.setAll(full, i -> new int[i]);
        forbid("torn reference", c -> System.arraycopy(full, 1, c.objects, 1, LANES - 1), c -> {
            Object[] copy = c.objects.clone();
            for (int i = 0; i < LANES; i++) if (copy[i] != null && copy[i] != full[i]) c.r++;
        }, c -> c.r != 0);
    }

    /** No thread writes a variable that the program does not, though it has only just read the value (JLS 17.6). */
    static void inventedWrites() throws InterruptedException {
        int[] ones = new int[LANES], parity = new int[LANES];
        byte[] oneBytes = new byte[LANES];
        Arrays.fill(ones, 1);
        Arrays.fill(oneBytes, (byte) 1);
        Arrays.setAll(parity, i -> i % 2);
        Predicate<Cell> lostInt = c -> !Arrays.equals(c.ints, ones), lostByte = c -> !Arrays.equals(c.bytes, oneBytes);
        forbid("fields side by side", c -> c.b0 = 1, c -> c.b1 = 1, c -> c.b0 + c.b1 != 2);
        forbid("field, under a condition", c -> { for (int one : ones) if (one == 0) c.x++; }, c -> c.x = 1, c -> c.x != 1);
        forbid("elements, under a condition", c -> fillWhere(c.ints, parity, 0), c -> fillWhere(c.ints, parity, 1), lostInt);
        forbid("elements, with a stride", c -> fillAlternate(c.bytes, 0), c -> fillAlternate(c.bytes, 1), lostByte);
        forbid("elements, past a loop's end", c -> add(c.ints, 0, c.serial % LANES), c -> add(c.ints, c.serial % LANES, LANES), lostInt);
        forbid("elements, past a copy's end",
            c -> System.arraycopy(oneBytes, 0, c.bytes, 0, c.serial % LANES), c -> Arrays.fill(c.bytes, c.serial % LANES, LANES, (byte) 1), lostByte);
    }

    static void fillWhere(int[] array, int[] keys, int key) {
        for (int i = 0; i < array.length; i++) if (keys[i] == key) array[i] = 1;
    }

    static void fillAlternate(byte[] array, int from) {
        for (int i = from; i < array.length; i += 2) array[i] = 1;
    }

    static void add(int[] array, int from, int to) {
        for (int i = from; i < to; i++) array[i]++;
    }

    /** A compiled loop that has kept the value of its condition would hang. */
    static void progress() throws InterruptedException {
        Cell c = new Cell();
        Thread[] waiters = {
            Threads.start(() -> { while (c.vx == 0) {} }),
            Threads.start(() -> { while ((int) X.getOpaque(c) == 0) {} }),
            Threads.start(() -> { while (c.x == 0) VarHandle.acquireFence(); }),
            Threads.start(() -> { while (true) synchronized (c) { if (c.y != 0) return; } }),
            Threads.start(() -> { while (!Thread.currentThread().isInterrupted()) {} }),
        };
        Thread.sleep(20 * SCALE);
        c.vx = 1;
        X.setVolatile(c, 1);
        synchronized (c) { c.y = 1; }
        waiters[4].interrupt();
        for (Thread waiter : waiters) waiter.join();
        show("waiters that ended", waiters.length);
    }

    public static void main(String[] args) throws InterruptedException {
        storeBuffering();
        messagePassing();
        order();
        atomicity();
        inventedWrites();
        progress();
    }
}
