// Variable handles on fields, statics, array elements and byte views, in plain and atomic modes.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

public class VarHandles {
    static String name;
    long count;
    byte small;

    public static void main(String[] args) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle count = lookup.findVarHandle(VarHandles.class, "count", long.class);
        VarHandle small = lookup.findVarHandle(VarHandles.class, "small", byte.class);
        VarHandle name = lookup.findStaticVarHandle(VarHandles.class, "name", String.class);
        VarHandle doubles = MethodHandles.arrayElementVarHandle(double[].class);
        VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        while (rounds(WARM)) {
            VarHandles o = new VarHandles();
            count.setRelease(o, 1L << 40);
            show("long", (long) count.getAndAdd(o, 2L), count.compareAndSet(o, 0L, 1L), (long) count.getAcquire(o));
            show("byte", (byte) small.getAndBitwiseOr(o, (byte) 0x81), (byte) small.compareAndExchange(o, (byte) 0x81, (byte) -2), o.small);
            name.setVolatile("first");
            show("static", name.compareAndSet("first", "second"), (String) name.getAndSet("third"), VarHandles.name);
            double[] array = {1, 2};
            show("element", (double) doubles.getAndAdd(array, 1, 0.5), array);
            byte[] bytes = new byte[6];
            view.set(bytes, 1, 0x010203ff);
            VarHandle.fullFence();
            show("view", bytes, (int) view.get(bytes, 2));
            thrown("out of bounds", () -> doubles.set(array, 2, 0d));
        }
    }
}
