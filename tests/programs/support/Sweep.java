// Runs a case at every length around the widths of vectors, often enough for it to be compiled.
package support;

import static support.Rounds.*;

import java.util.Arrays;
import java.util.stream.IntStream;

public final class Sweep {
    public interface Case {
        long run(int length) throws Exception;
    }

    /** Each length up to 70, those beside the sizes at which a routine changes its method, and a few more. */
    private static final int[] LENGTHS = IntStream.concat(
        IntStream.rangeClosed(0, 70),
        IntStream.of(95, 96, 97, 127, 128, 129, 143, 144, 145, 191, 255, 256, 257, 271, 272, 273, 400, 511, 512, 513, 777, 1100)).toArray();

    private static long seed;

    /** Returns a number below the bound. Each length of each case has the same ones in every round. */
    public static int below(int bound) {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (int) ((seed >>> 33) % bound);
    }

    private static final byte[] NOISE = new byte[1 << 12];

    static {
        for (int i = 0; i < NOISE.length; i++) NOISE[i] = (byte) below(256);
    }

    public static byte[] bytes(int length) {
        int from = below(NOISE.length - length + 1);
        return Arrays.copyOfRange(NOISE, from, from + length);
    }

    /** Returns an index that is often at one end, or for an empty range zero. */
    public static int index(int length) {
        return length == 0 ? 0 : new int[] {0, length - 1, below(length), below(length)}[below(4)];
    }

    public static long mix(long... values) {
        long sum = 0;
        for (long value : values) sum = (sum + value) * 0x9e3779b97f4a7c15L + (sum >>> 29);
        return sum;
    }

    /** Sums up an array without the library's help. */
    public static long sum(byte[] bytes) {
        long sum = bytes.length;
        for (byte b : bytes) sum = sum * 1000003 ^ b;
        return sum;
    }

    /** Shows a sum of the results for each length, in one line for each 16 lengths. */
    public static void sweep(String label, Case c) throws Exception {
        while (rounds(4)) {
            long[] sums = new long[(LENGTHS.length + 15) / 16];
            for (int i = 0; i < LENGTHS.length; i++) {
                seed = i;
                sums[i / 16] = mix(sums[i / 16], c.run(LENGTHS[i]));
            }
            show(label, sums);
        }
    }
}
