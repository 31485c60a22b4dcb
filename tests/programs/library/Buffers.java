// Heap and direct byte buffers, in both byte orders and at unaligned positions.
package library;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class Buffers {
    static void use(ByteBuffer buffer, ByteOrder order) {
        buffer.clear().order(order).put((byte) -1).putShort((short) -2).putInt(0x01020304).putLong(1L << 40).putDouble(0.1).flip();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(0, bytes);
        int[] ints = new int[5];
        buffer.asIntBuffer().get(ints);
        show(order.toString(), buffer.isDirect(), bytes, ints, buffer.getChar(1) + 0, buffer.getLong(7), buffer.getDouble(15),
            buffer.mismatch(ByteBuffer.wrap(bytes, 0, 20)));
    }

    public static void main(String[] args) {
        ByteBuffer heap = ByteBuffer.allocate(32), direct = ByteBuffer.allocateDirect(32);
        while (rounds(WARM)) {
            for (ByteBuffer buffer : new ByteBuffer[] {heap, direct}) {
                use(buffer, ByteOrder.BIG_ENDIAN);
                use(buffer, ByteOrder.LITTLE_ENDIAN);
            }
        }
        thrown("past the limit", () -> direct.getLong(20));
    }
}
