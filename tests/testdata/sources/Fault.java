import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Reads good memory until the code is hot, and then an address that is never mapped. */
public class Fault {
    static Unsafe unsafe;

    static long peek(long address) {
        return unsafe.getLong(address);
    }

    static long sum(long[] addresses) {
        long sum = 0;
        for (long address : addresses) {
            sum += peek(address);
        }
        return sum;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        long[] addresses = new long[100_000];
        java.util.Arrays.fill(addresses, unsafe.allocateMemory(8));
        addresses[addresses.length - 1] = 0x7f8;
        System.out.println(sum(addresses));
    }
}
