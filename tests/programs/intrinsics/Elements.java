// Copying, comparing and hashing arrays and buffers, with any overlap.
// @gcstress 500
package intrinsics;

import static support.Rounds.*;
import static support.Sweep.*;

import java.nio.ByteBuffer;
import java.util.Arrays;

public class Elements {
    static void copyAny(Object from, int i, Object to, int j, int n) { System.arraycopy(from, i, to, j, n); }

    static long copy(int n) {
        byte[] a = bytes(n + 70), b = bytes(n + 70);
        System.arraycopy(a, below(70), b, below(70), n);
        System.arraycopy(a, below(70), a, below(70), n);
        copyAny(b, below(70), b, below(70), n);
        long[] longs = new long[n + 9];
        Object[] objects = new Integer[n + 9], others = new Object[n + 9];
        for (int i = 0; i < longs.length; i++) objects[i] = (int) (longs[i] = a[i] * 0x101010101L);
        System.arraycopy(longs, below(9), longs, below(9), n);
        copyAny(longs, below(9), longs, below(9), n);
        System.arraycopy(objects, below(9), others, below(9), n);
        Integer[] boxes = (Integer[]) objects, copies = new Integer[n + 9];
        System.arraycopy(boxes, below(9), copies, below(9), n);
        others[0] = Arrays.hashCode(copies.clone());
        copyAny(objects, below(9), objects, below(9), n);
        return mix(sum(a.clone()), sum(b), mix(longs.clone()), Arrays.hashCode(objects.clone()), Arrays.hashCode(others));
    }

    static long compare(int n) {
        byte[] a = bytes(n), b = a.clone();
        long equal = mix(Arrays.equals(a, b) ? 1 : 0, Arrays.mismatch(a, b), Arrays.equals(a, null) ? 1 : 0, Arrays.hashCode(a));
        if (n > 0) b[index(n)] ^= (byte) (1 << below(8));
        char[][] chars = new char[2][n];
        short[][] shorts = new short[2][n];
        int[][] ints = new int[2][n];
        long[][] longs = new long[2][n];
        float[][] floats = new float[2][n];
        double[][] doubles = new double[2][n];
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < n; i++) {
                int value = (side == 0 ? a : b)[i];
                chars[side][i] = (char) (shorts[side][i] = (short) (value << 8));
                ints[side][i] = value << 24 | i;
                longs[side][i] = (long) value << 56;
                doubles[side][i] = floats[side][i] = value;
            }
        }
        int from = index(n), to = from + index(n - from + 1);
        ByteBuffer direct = DIRECT.clear().position(1).put(a).flip().position(1 + from);
        return mix(equal, Arrays.mismatch(a, b), Arrays.mismatch(a, from, to, b, from, n), Arrays.equals(a, b) ? 1 : 0,
            Arrays.equals(chars[0], chars[1]) ? 1 : 0, Arrays.mismatch(chars[0], from, to, chars[1], from, to), Arrays.hashCode(chars[0]),
            Arrays.compare(shorts[0], shorts[1]), Arrays.hashCode(shorts[0]), Arrays.mismatch(ints[0], ints[1]), Arrays.hashCode(ints[0]),
            Arrays.equals(longs[0], from, to, longs[1], from, to) ? 1 : 0, Arrays.equals(longs[0], longs[1]) ? 1 : 0,
            Arrays.mismatch(floats[0], floats[1]), Arrays.mismatch(doubles[0], from, to, doubles[1], from, to),
            direct.mismatch(ByteBuffer.wrap(b, from, to - from)), ByteBuffer.wrap(a).asCharBuffer().mismatch(ByteBuffer.wrap(b).asCharBuffer()));
    }

    static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(2000);

    static int hash(int[] a) { return Arrays.hashCode(a); }

    static void copyInts(int[] from, int i, int[] to, int j, int n) { System.arraycopy(from, i, to, j, n); }

    public static void main(String[] args) throws Exception {
        sweep("copy", Elements::copy);
        sweep("compare", Elements::compare);
        int[] some = {1, 2, 3};
        while (rounds(3 * HOT)) {
            copyInts(some, 0, some, 0, 2);
            show("hash", hash(some), hash(null));
        }
        while (rounds(60)) {
            attempt("from null", () -> copyInts(null, 0, some, 0, 0));
            attempt("to null", () -> copyInts(some, 0, null, 0, 0));
            attempt("negative", () -> copyInts(some, 2, some, 2, -1));
            attempt("overflow", () -> copyInts(some, 1, some, 0, Integer.MAX_VALUE));
            attempt("past the end", () -> copyInts(some, 0, some, 4, 0));
        }
    }
}
