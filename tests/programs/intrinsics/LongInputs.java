// Inputs too long for a routine, which Go then takes in pieces, while another thread keeps moving them.
// @flags -Xmx256m
// @skip interp,gcstress,gcstress-jit,verifyheap it takes too many bytecodes and collections
// @host it takes too long under emulation
package intrinsics;

import static support.Rounds.*;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.*;
import support.Sweep;

public class LongInputs {
    static volatile boolean over;

    static long work(int length) {
        byte[] a = new byte[length], piece = "a piece of some odd length...".repeat(3).getBytes();
        Arrays.fill(a, 1, length - 1, (byte) 3);
        for (int i = 0; i + piece.length < length; i += 4099) System.arraycopy(piece, i % 7, a, i, piece.length - 7);
        System.arraycopy(a, 0, a, 3, length - 3);
        System.arraycopy(a, 11, a, 0, length - 11);
        ByteBuffer.wrap(a, 5, length - 5).put(ByteBuffer.wrap(a, 0, length - 5));
        byte[] b = a.clone();
        b[length - 2]++;
        Checksum crc = new CRC32(), adler = new Adler32();
        crc.update(a);
        adler.update(b);
        String same = "a".repeat(length / 8);
        return Sweep.mix(crc.getValue(), adler.getValue(), Arrays.mismatch(a, b), Arrays.hashCode(a), same.concat("aba").indexOf("aaaba"));
    }

    static String store(int length) {
        Object[] from = new Object[length];
        Arrays.fill(from, "fits");
        from[length - 5] = 1;
        String[] to = new String[length];
        try {
            System.arraycopy(from.clone(), 0, to, 0, length);
            return "nothing thrown";
        } catch (ArrayStoreException e) {
            return to[0] + to[length - 6] + to[length - 4];
        }
    }

    public static void main(String[] args) throws Exception {
        while (rounds(WARM)) show("short", work(5000), store(50));
        Thread collector = new Thread(() -> {
            for (int i = 0; i < 20 && !over; i++) {
                System.gc();
                java.util.concurrent.locks.LockSupport.parkNanos(3_000_000);
            }
        });
        collector.start();
        show("long", work(17_000_000), store(2_200_000));
        over = true;
        collector.join();
    }
}
