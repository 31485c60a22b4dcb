package scalar;

import java.util.Arrays;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Compresses a stream of bits with an adaptive binary range coder, whose state is in fields. */
public class RangeCoder {
    static final class Encoder {
        private final short[] odds = new short[1 << 12];
        private int low, high = -1, context, length, digest;

        Encoder() {
            Arrays.fill(odds, (short) 2048);
        }

        void encode(int bit) {
            int p = odds[context];
            int middle = low + (int) (Integer.toUnsignedLong(high - low) * p >>> 12);
            if (bit == 1) {
                high = middle;
                odds[context] += 4096 - p >> 5;
            } else {
                low = middle + 1;
                odds[context] -= p >> 5;
            }
            context = (context << 1 | bit) & odds.length - 1;
            while ((low ^ high) >>> 24 == 0) {
                digest = Integer.rotateLeft(digest, 5) ^ low >>> 24;
                length++;
                low <<= 8;
                high = high << 8 | 0xFF;
            }
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 23_000_000);
        Rng rng = new Rng(33);
        Checksum sum = new Checksum();
        Encoder encoder = new Encoder();
        for (int i = 0; i < rounds; i++) {
            int letter = 'a' + Math.min(rng.nextInt(26), rng.nextInt(26));
            for (int place = 7; place >= 0; place--) {
                encoder.encode(letter >> place & 1);
            }
        }
        sum.add(encoder.length);
        sum.add(encoder.digest);
        sum.print();
    }
}
