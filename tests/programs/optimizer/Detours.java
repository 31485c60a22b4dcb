// Optimized code keeps its values while Go takes a lock for it, goes straight to the case of a switch on strings,
// and keeps fields in registers across stores outside the heap.
package optimizer;

import static support.Rounds.*;

import java.nio.ByteBuffer;

public class Detours {
    static final Object outer = new Object(), inner = new Object();
    static long shared;

    static double underAnother(int n, double scale) {
        int[] made = {n};
        synchronized (outer) {
            synchronized (inner) {
                synchronized (outer) {
                    shared += made[0];
                    if (n % 64 == 0) Thread.yield();
                    return made[0] * scale + (Thread.holdsLock(inner) ? 1 : 0);
                }
            }
        }
    }

    static int kind(String word) {
        int found = 0;
        switch (word) {
            case "Aa": found += 1; // the same hash as the next
            case "BB": return found + 2;
            case "one", "two": return word.length();
            default: return -1;
        }
    }

    static long fill(ByteBuffer buffer) {
        for (buffer.clear(); buffer.remaining() >= 12; ) buffer.putInt(buffer.position()).putDouble(1e17 * buffer.position() * buffer.position());
        long sum = 0;
        for (buffer.flip(); buffer.hasRemaining(); ) sum = 31 * sum + buffer.getInt() + (long) buffer.getDouble();
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        ByteBuffer direct = ByteBuffer.allocateDirect(64);
        Thread rival = new Thread(() -> {
            for (int i = 0; i < 20_000; i++) underAnother(i, 2);
        });
        rival.start();
        while (rounds(HOT)) {
            show("locks", underAnother(0, 0.5), Thread.holdsLock(outer));
            show("strings", kind("Aa"), kind("BB"), kind("C#"), kind("one"), kind("two"), kind(""));
            show("buffer", fill(direct));
        }
        rival.join();
        System.out.println(shared);
    }
}
