package warmup;

import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Comparator;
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
        new Linkage().lambdas("a", "b", 1, 2L, 3.0);
        concatenations("a", List.of(), 1, 2L, 3.0, 'c', true);
        records();
        var length = MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
        keep((int) length.invokeExact("a"), length.invoke((Object) "a"), length.invokeWithArguments("a"), length.bindTo("a").invoke());
    }

    private static void keep(Object... values) {}

    private void lambdas(String a, Object b, int i, long j, double d) {
        Function<Object, Object> captures = x -> a, capturesTwo = x -> a.equals(b), capturesThis = x -> this;
        Runnable[] runnables = {
            () -> {}, () -> keep(a), () -> keep(a, b), () -> keep(a, b, this), () -> keep(i), () -> keep(j), () -> keep(d),
            () -> keep(a, i), () -> keep(i, a), () -> keep(a, j), () -> keep(a, b, i), () -> keep(this, a, b, i),
            this::hashCode, (Runnable & Serializable) () -> {},
        };
        for (Runnable r : runnables) {
            r.run();
        }
        Supplier<List<String>> constructor = ArrayList::new;
        Supplier<String> constant = () -> a;
        Function<String, Integer> boxing = String::length;
        Function<String, String> function = s -> s;
        Function<String, StringBuilder> wrapping = StringBuilder::new;
        Function<List<String>, Object> ofInterface = List::iterator;
        BiFunction<String, String, String> binary = (x, y) -> x;
        Predicate<String> test = s -> s.isEmpty(), reference = String::isEmpty, bound = a::equals;
        Consumer<String> consumer = s -> {}, adding = constructor.get()::add;
        BiConsumer<String, String> both = (x, y) -> {};
        ToIntFunction<String> toInt = String::length;
        IntFunction<String[]> array = String[]::new;
        IntUnaryOperator unary = x -> x;
        IntBinaryOperator sum = Integer::sum;
        IntPredicate positive = x -> x > 0;
        IntConsumer ignore = x -> {};
        Comparator<String> order = (x, y) -> 0;
        keep(captures, capturesTwo, capturesThis, constant, boxing, function, wrapping, ofInterface, binary, test, reference, bound, consumer, adding, both, toInt, array,
            unary, sum, positive, ignore, order);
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
