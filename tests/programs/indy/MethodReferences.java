// Method references of each kind, with the boxing, widening and casts that adapt them.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

public class MethodReferences {
    static class Base {
        String name() { return "base"; }
    }

    static class Derived extends Base {
        @Override String name() { return "derived"; }
        private String secret() { return "secret"; }
        Supplier<String> superName() { return super::name; }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        Supplier<Derived> constructor = Derived::new;
        Function<Base, String> virtual = Base::name;
        Function<Derived, String> secret = Derived::secret;
        ToLongFunction<CharSequence> widened = CharSequence::length;
        BiFunction<Integer, Long, Object> boxed = Long::sum;
        IntFunction<int[]> array = int[]::new;
        Function<String, List<String>> varargs = Arrays::asList;
        while (rounds(WARM)) {
            Derived derived = constructor.get();
            Supplier<String> bound = derived::name;
            show("calls", virtual.apply(new Base()), virtual.apply(derived), bound.get(), secret.apply(derived), derived.superName().get());
            show("adapted", widened.applyAsLong("four"), boxed.apply(1, 2L), array.apply(2), varargs.apply("x"));
            thrown("null receiver", () -> virtual.apply(null));
            thrown("null to unbox", () -> boxed.apply(null, 1L));
            thrown("wrong argument type", () -> ((Function) virtual).apply("text"));
        }
    }
}
