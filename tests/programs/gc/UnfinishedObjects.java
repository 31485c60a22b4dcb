// An object is finalized only if the constructor of Object has run on it, or if it is a clone (JLS 12.6.1).
// @gcstress 5000
package gc;

import java.util.concurrent.atomic.AtomicIntegerArray;

public class UnfinishedObjects {
    static final int ROUNDS = 300, MADE = 0, LATE = 1, BARE = 2, CLONED = 3;
    static final AtomicIntegerArray finalized = new AtomicIntegerArray(4);

    static class Guarded implements Cloneable {
        int fate = BARE;

        Guarded(int fate) { this(fate, admit(fate)); }

        private Guarded(int fate, Void admitted) {
            this.fate = fate;
            if (fate == LATE) throw new IllegalStateException();
        }

        static Void admit(int fate) {
            if (fate < 0) throw new IllegalArgumentException();
            return null;
        }

        Guarded twin() throws Exception { return (Guarded) clone(); }
    }

    static class Watched extends Guarded {
        Watched(int fate) { super(fate); }

        @Override protected void finalize() { finalized.incrementAndGet(fate == MADE && !isBuilt ? BARE : fate); }

        boolean isBuilt = true;
    }

    static void make(sun.misc.Unsafe unsafe) throws Exception {
        new Watched(MADE).twin().fate = CLONED;
        unsafe.allocateInstance(Watched.class);
        for (int fate : new int[] {-1, LATE}) {
            try {
                new Watched(fate);
            } catch (RuntimeException expected) {
            }
        }
    }

    public static void main(String[] args) throws Exception {
        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Guarded[] kept = new Guarded[1];
        for (int i = 0; i < 20_000; i++) { // the constructors are compiled before any class has a finalizer
            kept[0] = new Guarded(MADE);
        }
        for (int i = 0; i < ROUNDS; i++) {
            make((sun.misc.Unsafe) field.get(null));
        }
        for (int tries = 0; tries < 3 || tries < 100 && finalized.get(MADE) + finalized.get(LATE) + finalized.get(CLONED) < 3 * ROUNDS; tries++) {
            System.gc();
            System.runFinalization();
        }
        System.out.println("made, failed late, never constructed, cloned: " + finalized);
    }
}
