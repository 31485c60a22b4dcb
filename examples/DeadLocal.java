import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

/**
 * When can the object in a local variable be collected? The language allows it after the last use.
 * A scope means nothing to the VM, which sees only slots, and what the bytecode will still read.
 */
public class DeadLocal {
    static boolean warm;

    static boolean collected(WeakReference<Object> watch) {
        if (warm) {
            System.gc();
        }
        return watch.get() == null;
    }

    static boolean stillNeeded() {
        Object big = new byte[1000];
        boolean gone = collected(new WeakReference<>(big));
        Reference.reachabilityFence(big);
        return gone;
    }

    static boolean outOfScope() {
        WeakReference<Object> watch;
        {
            Object big = new byte[1000];
            watch = new WeakReference<>(big);
        }
        return collected(watch);
    }

    static boolean slotReused() {
        WeakReference<Object> watch;
        {
            Object big = new byte[1000];
            watch = new WeakReference<>(big);
        }
        int next = 7; // javac gives it the slot that big had
        return collected(watch);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 50_000; i++) { // enough calls to reach the highest tier
            stillNeeded();
            outOfScope();
            slotReused();
        }
        warm = true;
        report("still needed: ", stillNeeded());
        report("out of scope: ", outOfScope());
        report("slot reused:  ", slotReused());
    }

    static void report(String when, boolean collected) {
        System.out.println(when.concat(collected ? "collected" : "kept"));
    }
}
