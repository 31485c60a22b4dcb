// Filling, copying and byte-swapping memory in bulk, which buffers leave to Unsafe.
package library;

import static support.Rounds.show;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

public class BulkMemory {
    static final Unsafe U = UnsafeAccess.U;

    public static void main(String[] args) {
        for (int size : new int[] {96, 5000, 1 << 20}) {
            ByteBuffer direct = ByteBuffer.allocateDirect(size);
            show("fresh", size, direct.getLong(0), direct.getLong(size - 8));
            for (int i = 0; i < 96; i++) direct.put(i, (byte) i);
            for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
                short[] shorts = new short[39];
                int[] ints = new int[19];
                long[] longs = new long[11];
                direct.order(order).position(1);
                direct.asShortBuffer().get(shorts);
                direct.asIntBuffer().get(ints);
                direct.asLongBuffer().get(longs).rewind().put(longs, 1, 4);
                show(order.toString(), shorts, ints, longs, direct.getLong(3));
            }
        }

        byte[] bytes = new byte[23];
        U.setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1L, 21, (byte) 7);
        bytes[2] = 1;
        U.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 2L, 6);
        show("filled and moved", Arrays.toString(bytes));

        long address = U.allocateMemory(8);
        U.putLong(address, 0x0102030405060708L);
        for (long size : new long[] {100, 1 << 22, 1 << 24, 9}) {
            address = U.reallocateMemory(address, size);
            U.putByte(address + size - 1, (byte) 1);
            show("resized", size, U.getLong(address), address % 16);
        }
        U.freeMemory(address);
        try {
            U.allocateMemory(1L << 62);
        } catch (OutOfMemoryError e) {
            show("too much", e.getClass());
        }
    }
}
