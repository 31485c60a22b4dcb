// Volatile fields of every type hold their values, and a long or a double is never seen half written.
package fields;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class VolatileFields {
    static volatile byte b;
    static volatile short s;
    static volatile long staticLong;
    static volatile Object o;
    volatile boolean z;
    volatile char c;
    volatile int i;
    volatile float f;
    volatile double d;

    void update(int x) {
        b = (byte) x;
        s = (short) x;
        staticLong = x;
        o = x;
        z = x < 0;
        c = (char) x;
        i = x;
        f = x;
        d = x;
        show("values", b + 0, s + 0, ++staticLong, o, z, c + 0, i--, i, f, d /= 2);
    }

    public static void main(String[] args) throws InterruptedException {
        VolatileFields fields = new VolatileFields();
        while (rounds(150)) {
            for (int x : Edges.INTS) fields.update(x);
        }
        staticLong = 0;
        fields.d = 0;
        Thread writer = new Thread() {
            @Override public void run() {
                for (int n = 0; n < 100_000; n++) {
                    fields.d = Double.longBitsToDouble(staticLong = n * 0x100000001L);
                }
            }
        };
        writer.start();
        int torn = 0;
        for (int n = 0; n < 100_000; n++) {
            long a = staticLong, bits = Double.doubleToRawLongBits(fields.d);
            if ((int) a != a >>> 32 || (int) bits != bits >>> 32) torn++;
        }
        writer.join();
        show("torn reads, last value", torn, staticLong);
    }
}
