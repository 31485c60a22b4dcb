// Arrays.fill of each type and Unsafe.setMemory, at every length and offset around the widths of vectors, and with every kind of bad argument.
// @gcstress 500
package intrinsics;

import static support.Rounds.*;
import static support.Sweep.*;

import java.util.Arrays;
import sun.misc.Unsafe;

public class Fills {
    /** Fills the whole of each array, and then a range of it, which must leave the rest as it is. */
    static long primitives(int n) {
        int from = below(20), to = from + n, length = to + below(3);
        long first = mix(n, 1), second = mix(n, 2);
        boolean[] z = new boolean[length];
        byte[] b = new byte[length];
        char[] c = new char[length];
        short[] s = new short[length];
        int[] i = new int[length];
        long[] j = new long[length];
        float[] f = new float[length];
        double[] d = new double[length];
        Arrays.fill(z, n % 2 == 0);
        Arrays.fill(b, (byte) first);
        Arrays.fill(c, (char) first);
        Arrays.fill(s, (short) first);
        Arrays.fill(i, (int) first);
        Arrays.fill(j, first);
        Arrays.fill(f, first);
        Arrays.fill(d, first);
        Arrays.fill(z, from, to, n % 2 != 0);
        Arrays.fill(b, from, to, (byte) second);
        Arrays.fill(c, from, to, (char) second);
        Arrays.fill(s, from, to, (short) second);
        Arrays.fill(i, from, to, (int) second);
        Arrays.fill(j, from, to, second);
        Arrays.fill(f, from, to, second);
        Arrays.fill(d, from, to, second);
        return mix(Arrays.hashCode(z), sum(b), Arrays.hashCode(c), Arrays.hashCode(s), Arrays.hashCode(i), Arrays.hashCode(j), Arrays.hashCode(f), Arrays.hashCode(d));
    }

    /** It grows old, so only its cards keep what it is filled with. */
    static final CharSequence[] OLD = new CharSequence[1200];

    static long references(int n) {
        long before = Arrays.hashCode(OLD);
        int from = below(20);
        Arrays.fill(OLD, n % 3 == 0 ? null : "all" + n);
        Arrays.fill(OLD, from, from + n, n % 5 == 0 ? null : "some" + n);
        if (n == 1100) System.gc();
        return mix(n == 0 ? 0 : before, Arrays.hashCode(OLD));
    }

    static long memory(Unsafe unsafe, int n) {
        int from = below(70);
        byte[] inside = bytes(from + n + 3), outside = bytes(inside.length);
        long address = unsafe.allocateMemory(outside.length);
        unsafe.copyMemory(outside, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, outside.length);
        unsafe.setMemory(inside, Unsafe.ARRAY_BYTE_BASE_OFFSET + from, n, (byte) n);
        unsafe.setMemory(address + from, n, (byte) ~n);
        unsafe.copyMemory(null, address, outside, Unsafe.ARRAY_BYTE_BASE_OFFSET, outside.length);
        unsafe.freeMemory(address);
        return mix(sum(inside), sum(outside));
    }

    public static void main(String[] args) throws Exception {
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        sweep("memory", n -> memory(unsafe, n));
        sweep("primitives", Fills::primitives);
        sweep("references", Fills::references);
        int[] ints = new int[70];
        Object[] strings = new String[3];
        while (rounds(50)) {
            for (int from : new int[] {Integer.MIN_VALUE, -1, 0, 70, 71}) {
                for (int to : new int[] {Integer.MIN_VALUE, -1, 69, 71, Integer.MAX_VALUE}) {
                    thrown("range", () -> Arrays.fill(ints, from, to, from ^ to));
                }
            }
            thrown("null", () -> Arrays.fill((long[]) null, 1));
            thrown("null, and no range", () -> Arrays.fill((byte[]) null, 0, 0, (byte) 1));
            thrown("wrong class", () -> Arrays.fill(strings, 1));
            thrown("wrong class, and no range", () -> Arrays.fill(strings, 2, 2, 1));
            show("left", Arrays.hashCode(ints), Arrays.hashCode(strings));
        }
    }
}
