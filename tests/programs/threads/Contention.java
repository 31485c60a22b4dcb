// Blocks, methods and static methods exclude each other under contention.
package threads;

import static support.Rounds.show;

import support.Threads;

public class Contention {
    static final Object LOCK = new Object();
    static long inBlock, inStatic;
    long inMethod;

    synchronized void method() { inMethod++; }
    static synchronized void staticMethod() { inStatic++; }

    public static void main(String[] args) throws InterruptedException {
        Contention shared = new Contention();
        Threads.inParallel(4, number -> {
            for (int i = 0; i < 20_000; i++) {
                synchronized (LOCK) {
                    long before = inBlock;
                    // Giving up the processor here forces contention on a single core too.
                    if (i % 2000 == 0) Thread.yield();
                    inBlock = before + 1;
                }
                shared.method();
                staticMethod();
            }
        });
        show("counts", inBlock, shared.inMethod, inStatic);
    }
}
