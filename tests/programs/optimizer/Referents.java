// The collector clears a referent without any store that the optimizer can see, so each get must load it anew.
// @flags -Xmn1m
package optimizer;

import static support.Rounds.*;

import java.lang.ref.WeakReference;

public class Referents {
    static Object kept;

    /** Returns whether the referent outlasts so many allocations. */
    static boolean outlasts(WeakReference<Object> reference, int trips) {
        for (int i = 0; i < trips; i++) {
            if (reference.get() == null) {
                return false;
            }
            kept = new byte[2000];
        }
        return true;
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            show("alive", outlasts(new WeakReference<>("alive"), 10));
        }
        show("dead", outlasts(new WeakReference<>(new Object()), 100_000));
    }
}
