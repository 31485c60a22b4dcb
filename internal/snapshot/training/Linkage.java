package warmup;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

/**
 * Links the common shapes of lambdas, concatenations and records, so that the JDK generates their lambda forms.
 * It runs in the VM that is saved, and so must read nothing of the process.
 */
final class Linkage {
    private record Pair(Object first, Object second) {}
    private record Named(String name, int number) {}
    private record Point(int x, int y) {}
    private record Mixed(long count, double share, boolean valid, String note) {}

    static void run() throws Throwable {
        new Linkage().serializableLambdas("a", "b", 1);
        concatenations("a", List.of(), 1, 2L, 3.0, 'c', true);
        records();
        var length = MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
        keep((int) length.invokeExact("a"), length.invoke((Object) "a"), length.invokeWithArguments("a"), length.bindTo("a").invoke());
    }

    private static void keep(Object... values) {}

    /** The VM links the others by itself. */
    private void serializableLambdas(String a, Object b, int i) {
        keep((Runnable & Serializable) () -> {}, (Runnable & Serializable) () -> keep(a), (Runnable & Serializable) () -> keep(a, b),
            (Runnable & Serializable) () -> keep(i), (Runnable & Serializable) this::hashCode,
            (Function<String, Integer> & Serializable) String::length, (Supplier<List<String>> & Serializable) ArrayList::new);
    }

    private static void concatenations(String s, Object o, int i, long j, double d, char c, boolean z) {
        keep("<" + s, s + ">", "<" + s + ">", s + s, s + " " + s, "<" + s + " " + s, "<" + s + " " + s + ">", "<" + o, "<" + o + " " + o);
        keep("<" + s + " " + o, s + " " + s + " " + s, "<" + s + " " + s + " " + s + " " + s + ">");
        keep("<" + i, i + ">", "<" + i + ">", s + i, s + " " + i, i + " " + s, i + " " + i, "<" + s + " " + i + ">", "<" + i + " " + i + ">");
        keep("<" + j, "<" + j + ">", s + " " + j, "<" + d, s + " " + d, "<" + c, s + c, "<" + z, "<" + s + " " + i + " " + j + " " + d);
    }

    private static void records() {
        for (Record r : new Record[] {new Pair("a", "b"), new Named("a", 1), new Point(1, 2), new Mixed(1, 2, true, "a")}) {
            keep(r.hashCode(), r.equals(r));
        }
    }
}
