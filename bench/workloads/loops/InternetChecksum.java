package loops;

import java.nio.ByteBuffer;
import support.Checksum;
import support.Data;
import support.Scale;

/** Adds up the big-endian 16-bit words of a heap ByteBuffer, as IP does. */
public class InternetChecksum {
    static int checksum(ByteBuffer packet) {
        long total = 0;
        for (int i = 0; i + 1 < packet.limit(); i += 2) {
            total += packet.getShort(i) & 0xFFFF;
        }
        while (total >> 16 != 0) {
            total = (total & 0xFFFF) + (total >> 16);
        }
        return (int) ~total & 0xFFFF;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 9_000, 160_000_000), passes = Scale.of(args, 110_000, 8);
        Data data = new Data(1);
        ByteBuffer packet = ByteBuffer.wrap(data.bytes(n, 0, 256));
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            packet.put(pass % n, (byte) pass);
            sum.add(checksum(packet));
        }
        sum.print();
    }
}
