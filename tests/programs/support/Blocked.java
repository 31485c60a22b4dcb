// Catches a thread while it waits in the kernel.
package support;

import java.util.concurrent.Callable;

public final class Blocked {
    public interface Release {
        void end(Thread waiter) throws Exception;
    }

    /** Starts a thread on waiter, collects garbage while it waits, ends the wait, and shows its result or exception. */
    public static void whileBlocked(String label, Callable<?> waiter, Release release) throws Exception {
        Thread thread = new Thread(() -> Rounds.attempt(label, () -> waiter.call()));
        thread.start();
        for (int sightings = 0; sightings < 3 && thread.isAlive(); ) {
            Thread.sleep(10);
            sightings = isInNativeIO(thread.getStackTrace()) ? sightings + 1 : 0;
        }
        System.gc();
        release.end(thread);
        thread.join();
    }

    private static boolean isInNativeIO(StackTraceElement[] frames) {
        return frames.length > 0 && frames[0].isNativeMethod()
            && frames[0].getMethodName().matches("(socket)?(?i:read|write|accept|poll|wait|lock|receive).*");
    }
}
