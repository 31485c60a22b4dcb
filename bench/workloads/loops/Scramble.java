package loops;

import java.nio.ByteBuffer;
import support.Checksum;
import support.Data;
import support.Scale;

/** Flips bits of each byte of a direct ByteBuffer, in place. */
public class Scramble {
    static void scramble(ByteBuffer frame, byte key) {
        for (int i = frame.position(); i < frame.limit(); i++) {
            frame.put(i, (byte) (frame.get(i) ^ key));
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 16_384, 110_000_000), passes = Scale.of(args, 2_300_000, 59);
        Data data = new Data(1);
        byte[] bytes = data.bytes(n, 0, 256);
        ByteBuffer frame = ByteBuffer.allocateDirect(n).put(bytes).flip();
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            scramble(frame, (byte) (pass * 37 + 1));
            sum.add(frame.get(pass % n));
        }
        frame.get(bytes);
        sum.addAll(bytes);
        sum.print();
    }
}
