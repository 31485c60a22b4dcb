// Tests for more interfaces than a class's record has verdicts, of null too, and identity hashes that compiled code chooses.
package optimizer;

import static support.Rounds.*;

import java.io.*;
import java.util.*;

public class Verdicts {
    static int bit(boolean holds) {
        return holds ? 1 : 0;
    }

    static boolean[] kinds(Object o) {
        return new boolean[] {
            o instanceof List, o instanceof Set, o instanceof Map, o instanceof Deque, o instanceof Queue, o instanceof Collection,
            o instanceof Iterable, o instanceof Cloneable, o instanceof Serializable, o instanceof Comparable, o instanceof RandomAccess,
            o instanceof CharSequence, o instanceof Runnable, o instanceof Number, o instanceof String,
        };
    }

    static int casts(Object o) {
        return bit((List<?>) o == (Deque<?>) o) + bit((Queue<?>) o == (Collection<?>) o) + bit((Iterable<?>) o == (Cloneable) o)
            + bit((Serializable) o == null);
    }

    static boolean keepsItsHash(Set<Integer> seen) {
        Object o = new Object();
        int hash;
        synchronized (o) {
            hash = o.hashCode();
        }
        seen.add(hash);
        return hash != 0 && hash == System.identityHashCode(o) && !Thread.holdsLock(o);
    }

    public static void main(String[] args) {
        Object[] objects = {new LinkedList<>(), null, new ArrayList<>(), new TreeSet<>(), new HashMap<>(), "a", 1, new int[0]};
        Set<Integer> seen = new HashSet<>();
        while (rounds(WARM)) {
            for (Object o : objects) show("kinds", kinds(o), System.identityHashCode(o) == 0);
            show("casts", casts(objects[0]), casts(objects[1]));
            show("hash", keepsItsHash(seen));
        }
        for (Object o : objects) thrown("cast", () -> casts(o));
        show("hashes differ", seen.size() > WARM - 5);
    }
}
