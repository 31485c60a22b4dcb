// sun.misc.Unsafe on fields, statics, array elements and memory outside the heap.
package library;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeAccess {
    static final Unsafe U;
    static long shared;
    byte b = 1;
    int i = 2;
    double d;
    Object o;

    static {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            U = (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long offset(String name) throws NoSuchFieldException {
        return U.objectFieldOffset(UnsafeAccess.class.getDeclaredField(name));
    }

    static void memory(byte[] bytes) {
        long address = U.allocateMemory(16);
        U.setMemory(address, 16, (byte) -1);
        U.putShort(address + 3, (short) 0x0102);
        address = U.reallocateMemory(address, 4096);
        U.copyMemory(null, address + 1, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 2, 5);
        show("memory", U.getByte(address) + 0, U.getChar(address) + 0, U.getLong(address), U.getAndAddInt(null, address + 8, 2), U.getInt(address + 8));
        U.freeMemory(address);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        long b = offset("b"), i = offset("i"), d = offset("d"), o = offset("o");
        Field field = UnsafeAccess.class.getDeclaredField("shared");
        Object base = U.staticFieldBase(field);
        long at = U.staticFieldOffset(field);
        while (rounds(HOT)) {
            UnsafeAccess x = (UnsafeAccess) U.allocateInstance(UnsafeAccess.class);
            show("no constructor ran", x.b, x.i);
            U.putByteVolatile(x, b, (byte) -3);
            U.putDouble(x, d, 0.5);
            U.putOrderedObject(x, o, "first");
            show("atomic", U.compareAndSwapInt(x, i, 1, 5), U.compareAndSwapInt(x, i, 0, -6), U.getAndSetObject(x, o, "second"));
            U.putLongVolatile(base, at, 1L << 40);
            U.fullFence();
            show("fields", x.b, x.i, x.d, x.o, U.getLong(x, d), U.getAndAddLong(base, at, 1), shared);
            byte[] bytes = new byte[9];
            memory(bytes);
            String[] strings = {"a", "b"};
            show("arrays", bytes, U.getInt(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3L),
                U.getObject(strings, (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET + Unsafe.ARRAY_OBJECT_INDEX_SCALE));
        }
    }
}
