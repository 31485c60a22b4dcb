// Which exception a native throws when several arguments are wrong, or one is at the edge of what it takes.
package reflection;

import static support.Rounds.attempt;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import support.BytesLoader;
import sun.misc.Unsafe;

public class OrderOfChecks {
    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);

        attempt("negative void", () -> Array.newInstance(void.class, -1));
        attempt("negative inner void", () -> Array.newInstance(void.class, 0, -2));
        attempt("null beyond ints", () -> Array.set(new int[1], 1, null));
        attempt("string beyond ints", () -> Array.set(new int[1], 1, ""));
        attempt("source of an array class", () -> OrderOfChecks[].class.getProtectionDomain().getCodeSource());
        attempt("a Class of nothing", () -> unsafe.allocateInstance(Class.class));
        attempt("empty name", () -> new BytesLoader("empty", "none").define("", BytesLoader.bytesOf("reflection.OrderOfChecks")));
        for (int length : new int[] {240, 241}) attempt("library name", () -> System.mapLibraryName("\u00e9".repeat(length)).length());
    }
}
