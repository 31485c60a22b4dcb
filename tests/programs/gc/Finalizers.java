// A finalizer runs once, on an intact object that it may revive, and a Cleaner only after that.
package gc;

import static support.Rounds.show;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import support.Garbage;

public class Finalizers {
    static final AtomicInteger finalized = new AtomicInteger(), cleaned = new AtomicInteger();
    static volatile Phoenix revived;

    @SuppressWarnings("deprecation")
    static class Counted implements Cloneable {
        final int[] weight = {1};

        @Override protected void finalize() {
            finalized.addAndGet(weight[0]);
            throw new IllegalStateException("ignored");
        }

        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    static class Inherits extends Counted {}

    static class Phoenix extends Counted {
        @Override protected void finalize() { revived = this; }
    }

    static void makeGarbage() throws Exception {
        for (int i = 0; i < 1000; i++) {
            new Counted().copy();
            new Inherits();
        }
        Inherits.class.getDeclaredConstructor().newInstance();
    }

    static WeakReference<Object> makePhoenix(Cleaner cleaner) {
        Phoenix phoenix = new Phoenix();
        cleaner.register(phoenix, cleaned::incrementAndGet);
        return new WeakReference<>(phoenix);
    }

    public static void main(String[] args) throws Exception {
        makeGarbage();
        Garbage.collectUntil(() -> finalized.get() >= 3001);
        WeakReference<Object> weak = makePhoenix(Cleaner.create());
        Garbage.collectUntil(() -> revived != null);
        System.gc();
        show("revived", revived.weight, weak.get(), cleaned.get());
        revived = null;
        Garbage.collectUntil(() -> cleaned.get() > 0);
        show("finalized, revived again, cleaned", finalized.get(), revived, cleaned.get());
    }
}
