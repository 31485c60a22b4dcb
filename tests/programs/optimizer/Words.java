// Bytes that make up a word are read and written as if one at a time, and so are those that only nearly do.
package optimizer;

import static support.Rounds.*;

import java.util.Arrays;
import java.util.Random;

public class Words {
    interface Access {
        long run(byte[] b, int i, long x);
    }

    static long u(byte b) { return b & 0xFFL; }

    static final Access[] ACCESSES = {
        (b, i, x) -> b[i] << 24 | (b[i + 1] & 255) << 16 | (b[i + 2] & 255) << 8 | b[i + 3] & 255,
        (b, i, x) -> (b[i + 3] << 24) + ((b[i + 2] & 255) << 16) + ((b[i + 1] & 255) << 8) + (b[i] & 255),
        (b, i, x) -> u(b[i]) << 24 | u(b[i + 1]) << 16 | u(b[i + 2]) << 8 | u(b[i + 3]),
        (b, i, x) -> (long) b[i] << 24 | u(b[i + 1]) << 16 | u(b[i + 2]) << 8 | u(b[i + 3]),
        (b, i, x) -> u(b[i]) | u(b[i + 1]) << 8 | u(b[i + 2]) << 16 | u(b[i + 3]) << 24 | u(b[i + 4]) << 32 | u(b[i + 5]) << 40 | u(b[i + 6]) << 48 | u(b[i + 7]) << 56,
        (b, i, x) -> u(b[i]) | u(b[i - 1]) << 8 | u(b[i - 2]) << 16 | u(b[i - 3]) << 24 | u(b[i - 4]) << 32 | u(b[i - 5]) << 40 | u(b[i - 6]) << 48 | u(b[i - 7]) << 56,
        (b, i, x) -> (b[0] << 8 | b[1] & 255) * 100_000L + ((b[2] & 255) << 8 | b[3] & 255),
        (b, i, x) -> (b[1] << 8 | b[0] & 255) * (u(b[3]) << 8 | u(b[2])),
        (b, i, x) -> b[i] << 24 | b[i + 1] << 16 | (b[i + 2] & 255) << 8 | b[i + 3] & 255,
        (b, i, x) -> b[i] << 24 | (b[i + 2] & 255) << 16 | (b[i + 1] & 255) << 8 | b[i + 3] & 255,
        (b, i, x) -> { int high = b[0] << 8; b[1] = 7; b[i] = 9; return high | b[1] & 255; },
        (b, i, x) -> { int high = b[0] << 8, low = b[1] & 255; b[0] = 7; return high | low; },
        (b, i, x) -> { int n = (int) x; b[i] = (byte) (n >>> 24); b[++i] = (byte) (n >>> 16); b[++i] = (byte) (n >>> 8); b[++i] = (byte) n; return 0; },
        (b, i, x) -> { for (int k = 0; k < 8; k++) b[i + k] = (byte) (x >> 8 * k); return b[i]; },
        (b, i, x) -> { for (int k = 0; k < 8; k++) b[i - k] = (byte) (x >>> 8 * k & 255); return 0; },
        (b, i, x) -> { for (int k = 0; k < 4; k++) b[i + k] = (byte) (x >> 56 - 8 * k); return 0; },
        (b, i, x) -> { b[3] = (byte) (x >> 8); b[4] = (byte) x; b[5] = (byte) (~x >> 16); b[6] = (byte) (~x >> 24); return 0; },
        (b, i, x) -> { for (int k = 0; k < 4; k++) b[k] = (byte) ((short) x >> 8 * k); return 0; },
        (b, i, x) -> { for (int k = 0; k < 8; k++) b[k] = (byte) ((long) (int) x >> 8 * k); return 0; },
        (b, i, x) -> { b[1] = (byte) (x >> 8); b[0] = (byte) x; b[i] = (byte) x; return 0; },
        (b, i, x) -> Long.divideUnsigned(x, b[i] * (long) i << 8 * i | i & 15) * 31 + Long.remainderUnsigned(x, i),
        (b, i, x) -> Long.divideUnsigned(~x, (x | 1) % 1024),
    };

    public static void main(String[] args) {
        for (Access access : ACCESSES) {
            Random random = new Random(1);
            long hash = 0;
            for (int round = 0; round < WARM; round++) {
                byte[] b = new byte[20];
                random.nextBytes(b);
                try {
                    hash += access.run(b, round < WARM - 30 ? 7 + round % 5 : WARM - round - 5, random.nextLong());
                } catch (ArrayIndexOutOfBoundsException | ArithmeticException e) {
                    hash += e.getMessage().hashCode();
                }
                hash = hash * 31 + Arrays.hashCode(b);
            }
            show("access", hash);
        }
    }
}
