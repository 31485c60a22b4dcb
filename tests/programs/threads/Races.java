// Threads race to load, initialize, link and run the same fresh classes. Meanwhile an override invalidates their code,
// collections unload the classes of earlier rounds, and their stacks are walked. The property "scale" multiplies the rounds.
// @gcstress 2000
package threads;

import static support.Rounds.show;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import support.Threads;

public class Races {
    static final int THREADS = 4, STEPS = 3000, ROUNDS = 6 * Integer.getInteger("scale", 1);
    static final Map<String, Integer> FACTS = new ConcurrentHashMap<>();

    public static void note(String fact) {
        FACTS.merge(fact, 1, Integer::sum);
    }

    /** Each round has its own copy of the classes in here. */
    public static class World implements IntConsumer {
        static final AtomicInteger STEPPED = new AtomicInteger();
        static final Map<Object, Object> LINKED = new ConcurrentHashMap<>();
        static volatile Shape current = new Shape();
        static int locked;

        interface Sided {
            int sides();
        }

        static class Shape implements Sided {
            public int sides() { return 3; }
        }

        static class Square extends Shape {
            @Override public int sides() { return 4; }

            static Shape make() { return new Square(); }
        }

        /** Its initializer gets its own methods compiled, which other threads must not enter until it has ended. */
        static class Slow {
            static final int[] TABLE = new int[STEPS];
            static int filled;

            static {
                note("initialized");
                while (filled() < STEPS) TABLE[filled] = filled++;
            }

            static int filled() { return filled; }
        }

        static class Broken {
            static int value = 1 / Slow.TABLE[0];
        }

        record Point(int x, Object label) {}

        static int measure(Sided shape, int step) {
            Point virtual = new Point(step, shape);
            synchronized (virtual) {
                int sides = 0;
                for (int i = 0; i < 8; i++) sides += shape.sides();
                return virtual.label() == shape ? sides / 8 + virtual.x() - step : -1;
            }
        }

        static synchronized void count() { locked++; }

        static void check(boolean holds, String what) {
            if (!holds) note("WRONG: " + what);
        }

        public void accept(int thread) {
            check(Slow.filled() == STEPS, "entered a class before it was initialized");
            try {
                check(Broken.value < 0, "used a class that failed to initialize");
            } catch (LinkageError e) {
                note(e.getClass().getSimpleName());
            }
            IntUnaryOperator lookUp = step -> Slow.TABLE[step];
            if (LINKED.putIfAbsent(lookUp.getClass(), "") == null) note("classes of one lambda");
            check(new StringBuilder("lit").append("eral").toString().intern() == "literal", "interned twice");

            Point[] recent = new Point[16];
            for (int step = 0; step < STEPS; step++) {
                if (STEPPED.incrementAndGet() == THREADS * STEPS * 2 / 3) current = Square.make();
                Shape shape = current;
                int sides = measure(shape, step);
                check(sides == (shape.getClass() == Shape.class ? 3 : 4), "ran an overridden method");
                check(lookUp.applyAsInt(step) == step, "read a table");
                Point old = recent[step % 16];
                check(old == null || old.x() == step - 16 && old.label() instanceof Shape, "lost an object");
                recent[step % 16] = new Point(step, shape);
                count();
            }
            synchronized (World.class) {
                if (locked == THREADS * STEPS && LINKED.putIfAbsent("counted", "") == null) note("counts complete");
            }
        }
    }

    /** Takes no lock, so threads also race to define a class. */
    static class Fresh extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("threads.Races$World")) return super.loadClass(name, resolve);
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (LinkageError lost) {
                Class<?> winner = findLoadedClass(name);
                if (winner == null) throw lost;
                return winner;
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        List<Thread> meddlers = List.of(meddle(System::gc), meddle(Thread::getAllStackTraces));
        for (int round = 0; round < ROUNDS; round++) {
            IntConsumer world = (IntConsumer) new Fresh().loadClass("threads.Races$World").getConstructor().newInstance();
            CountDownLatch ready = new CountDownLatch(THREADS);
            Threads.inParallel(THREADS, thread -> {
                ready.countDown();
                while (ready.getCount() > 0) Thread.yield();
                world.accept(thread);
            });
        }
        done = true;
        for (Thread meddler : meddlers) meddler.join();
        new TreeMap<>(FACTS).forEach((fact, times) -> show(fact + ", in each round", (double) times / ROUNDS));
    }

    /** Repeats an action, but leaves most of the time to the others. */
    static Thread meddle(Runnable action) {
        return Threads.start(() -> {
            while (!done) {
                long start = System.nanoTime();
                action.run();
                Thread.sleep(Math.min(1 + (System.nanoTime() - start) / 500_000, 200));
            }
        });
    }
}
