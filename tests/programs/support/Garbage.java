// Ways for a program to make the collector run.
package support;

import java.util.function.BooleanSupplier;

public final class Garbage {
    private static volatile Object sink;

    /** Allocates and drops some megabytes, in few objects, so that it stays quick under collector stress. */
    public static void churn(int megabytes) {
        for (int i = 0; i < megabytes * 64; i++) {
            sink = new byte[16 * 1024];
        }
        sink = null;
    }

    /** Collects until the condition holds, leaving time for the library's reference threads. */
    public static void collectUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            System.gc();
            Thread.sleep(2);
        }
    }
}
