// An object that, in the end, only compiled code refers to.
package hotspots;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class Held {
    record Box(Object content) {}
    static class Twin { Object content; }

    static final Box BOX = new Box(new Object());

    static int hash() { return BOX.content.hashCode(); }

    static WeakReference<Object> watch() { return new WeakReference<>(BOX.content); }

    public static void main(String[] args) throws Exception {
        WeakReference<Object> watched = watch();
        for (int i = 0; i < 1000; i++) hash();

        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        unsafe.putObject(BOX, unsafe.objectFieldOffset(Twin.class.getDeclaredField("content")), null);

        for (int round = 0; round < 5 && watched.get() != null; round++) {
            for (int i = 0; i < 5000; i++) Thread.yield(); // each is a slow path, at which the stress may sweep
            System.gc();
        }
        System.out.println(watched.get() == null ? "collected" : "held");
    }
}
