// Does one job at the size that the second argument gives, and prints a checksum.
package limits;

import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntUnaryOperator;

public class Scale extends ClassLoader {
    static final String OBJECT = "java/lang/Object", OPERATOR = "java/util/function/IntUnaryOperator";
    static final Scale loader = new Scale();

    Class<?> define(Forge forge) {
        byte[] file = forge.bytes();
        return defineClass(null, file, 0, file.length);
    }

    static IntUnaryOperator make(Class<?> c) throws Exception { return (IntUnaryOperator) c.getConstructor().newInstance(); }

    /** A class with a field, a constructor and a method. */
    static Forge small(String name, String parent, int n, String... interfaces) {
        Forge forge = new Forge(Forge.CLASS, name, parent, interfaces).field("value", "I");
        int value = forge.member(9, name, "value", "I");
        return forge.method("applyAsInt", "(I)I", 2, new Forge.Bytes().u1(0x2a, 0xb4).u2(value).u1(0x1b, 0x60, 0x11).u2(n).u1(0x60, 0xac));
    }

    static int classes(int count) throws Exception {
        int sum = 0;
        for (int i = 0; i < count; i++) sum = make(loader.define(small("C" + i, OBJECT, i, OPERATOR))).applyAsInt(sum);
        return sum;
    }

    /** Each class extends the one before, and only the last is used. */
    static int hierarchy(int depth) throws Exception {
        Class<?> last = Object.class;
        for (int i = 0; i < depth; i++) last = loader.define(small("C" + i, last.getName().replace('.', '/'), i, OPERATOR));
        return make(last).applyAsInt(0);
    }

    static int interfaces(int depth) throws Exception {
        for (int i = 0; i < depth; i++) loader.define(new Forge(Forge.INTERFACE, "I" + i, OBJECT, i == 0 ? OPERATOR : "I" + (i - 1)));
        return make(loader.define(small("C", OBJECT, depth, "I" + (depth - 1)))).applyAsInt(0);
    }

    /** All are alive at once, through a collection. */
    static int threads(int count) throws Exception {
        CountDownLatch started = new CountDownLatch(count), released = new CountDownLatch(1);
        List<Thread> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(() -> {
                started.countDown();
                try {
                    released.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
            thread.setDaemon(true);
            thread.start();
            all.add(thread);
        }
        started.await();
        System.gc();
        released.countDown();
        for (Thread thread : all) thread.join();
        return all.size();
    }

    /** Repeats a piece of code up to a size in bytes, and calls that method until it is hot. */
    static int method(String shape, int size) throws Exception {
        final int locals = 200, calls = 20_000, tail = 32;
        Forge forge = new Forge(Forge.CLASS, "Large", OBJECT, OPERATOR);
        int abs = forge.member(10, "java/lang/Math", "abs", "(I)I");
        Forge.Bytes code = new Forge.Bytes();
        for (int i = 2; i < locals; i++) code.u1(0x1b, 0x36, i);
        List<Integer> handlers = new ArrayList<>();
        for (int n = 0; code.size() < size - tail; n++) {
            int a = 2 + n % (locals - 2), b = 2 + n * 7 % (locals - 2), start = code.size();
            switch (shape) {
                case "straight" -> code.u1(0x1b, 0x15, a, 0x60, 0x15, b, 0x82, 0x59, 0x36, a, 0x3c); // x = a = (x + a) ^ b
                case "branches" -> code.u1(0x15, a, 0x04, 0x7e, 0x99, 0, 11, 0x1b, 0x15, b, 0x60, 0x59, 0x36, a, 0x3c); // if ((a & 1) != 0) x = a = x + b
                case "loops" -> code.u1(0x05, 0x36, a, 0x1b, 0x15, b, 0x60, 0x3c, 0x84, a, -1, 0x15, a, 0x9d).u2(-10); // a = 2; do x += b; while (--a > 0)
                case "handlers" -> { // try { x = abs(x) + b / a; } catch (Throwable t) {}, with an odd a
                    code.u1(0x1b, 0xb8).u2(abs).u1(0x15, b, 0x15, a, 0x04, 0x80, 0x6c, 0x60, 0x3c, 0xa7, 0, 4, 0x57);
                    handlers.addAll(List.of(start, start + 13, start + 16, 0));
                }
                default -> throw new IllegalArgumentException(shape);
            }
        }
        forge.method("applyAsInt", "(I)I", locals, code.u1(0x1b, 0xac), handlers.stream().mapToInt(i -> i).toArray());
        IntUnaryOperator large = make(loader.define(forge));
        int sum = 0;
        for (int i = 0; i < calls; i++) sum += large.applyAsInt(i);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        int size = Integer.parseInt(args[1]);
        try {
            System.out.println(switch (args[0]) {
                case "classes" -> classes(size);
                case "hierarchy" -> hierarchy(size);
                case "interfaces" -> interfaces(size);
                case "threads" -> threads(size);
                default -> method(args[0], size);
            });
        } catch (VirtualMachineError e) {
            System.out.println(e.getClass().getName());
        }
    }
}
