// Inlining can bring a constant to a cast that it must fail. Nothing may be read from it as from the other class.
package optimizer;

import static support.Rounds.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

public class WrongConstants {
    record Bits(int low, int middle, int high, int top) {}

    record Link(Object target) {}

    static final Object BITS = new Bits(0x7654321, 0x7654321, 0x7654321, 0x7654321), LINK = new Link("text");
    static final Object HANDLE = MethodHandles.constant(int.class, 7);
    static int kind;

    static int read(Object o) throws Throwable {
        return kind == 0 ? ((Bits) o).low : kind == 1 ? ((Link) o).target.toString().length() : (int) ((MethodHandle) o).invokeExact();
    }

    static int bits() throws Throwable { return read(BITS); }

    public static void main(String[] args) throws Throwable {
        Object[] objects = {BITS, LINK, HANDLE};
        int sum = 0;
        for (int i = 0; i < WARM; i++) {
            sum += read(objects[kind = i % 3]);
            kind = 0;
            sum += bits();
        }
        System.gc();
        show("sum", sum);
        for (kind = 0; kind < 3; kind++) {
            thrown("cast", () -> bits());
        }
    }
}
