// An interned string is collected once nothing refers to it, unless it is a literal of a class that is loaded.
// @flags -Xmx32m
// @gcstress 5000
package gc;

import static support.Rounds.show;

import java.lang.ref.WeakReference;
import support.Garbage;

public class InternedStrings {
    static String fresh(String start, Object end) { return new StringBuilder(start).append(end).toString(); }

    static WeakReference<String> interned(String start, Object end) { return new WeakReference<>(fresh(start, end).intern()); }

    static String literal() { return "interned, and then a literal"; }

    public static void main(String[] args) throws InterruptedException {
        String held = fresh("held ", 1).intern();
        WeakReference<String> dropped = interned("dropped ", 1), adopted = interned("interned, ", "and then a literal");
        literal();
        Garbage.collectUntil(() -> dropped.refersTo(null));
        String again = fresh("dropped ", 1);
        show("a dropped string is interned anew", again.intern() == again);
        show("a held one is not", fresh("held ", 1).intern() == held);
        show("a literal", fresh("interned, ", "and then a literal").intern() == literal(), adopted.get() == null || adopted.get() == literal());

        // Together they are several times the heap.
        String padding = "x".repeat(2000);
        long length = 0;
        for (int i = 0; i < 40_000; i++) length += fresh(padding, i).intern().length();
        show("many", length, fresh("held ", 1).intern() == held, literal());
    }
}
