// What a lambda converts on its way to its method, and what reflection sees of its class.
package indy;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.*;

public class LambdaShapes extends ArrayList<String> {
    interface Wide { double of(long a, int b, double c, char d); }
    interface Primed {
        Object MARK = announce();
        void run();
        default void other() {}
        private String secret() { return "secret"; }
        default Supplier<String> telling() { return this::secret; }
        static String named() { return "named"; }
    }
    interface Tag {}
    static final class Both implements Tag, CharSequence {
        public int length() { return 4; }
        public char charAt(int i) { return 'b'; }
        public CharSequence subSequence(int from, int to) { return this; }
    }

    static Object announce() { System.out.println("the interface is initialized"); return ""; }
    static long twice(long n) { return 2 * n; }
    static <T> T same(T value) { return value; }
    static Integer none() { return null; }
    static String describe(Object o) { return o.getClass().getSimpleName(); }
    private double mix(long a, int b, double c, char d) { return a + b + c + d + size(); }

    static String attempt(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (Exception e) {
            return e.getClass().getName() + ": " + e.getMessage() + " in " + e.getStackTrace()[0].getMethodName();
        }
    }

    static void reflect(Object lambda) {
        Class<?> c = lambda.getClass();
        System.out.println(c.getName().replaceAll("(\\$\\d+)?/0x\\p{XDigit}+", "") + " " + c.getModifiers() + " " + c.isSynthetic() + " " + c.getNestHost()
            + " " + Arrays.toString(c.getInterfaces()) + " " + (c.getProtectionDomain() == LambdaShapes.class.getProtectionDomain()));
        Arrays.stream(c.getDeclaredFields()).forEach(f -> System.out.println(f.getModifiers() + " " + f.getType() + " " + f.getName()));
        Arrays.stream(c.getDeclaredMethods()).forEach(m -> System.out.println(m.getModifiers() + " " + m.getName() + List.of(m.getParameterTypes())));
        Arrays.stream(c.getDeclaredConstructors()).forEach(k -> System.out.println(k.getModifiers() + " " + List.of(k.getParameterTypes())));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    void convert() {
        Function<String, Integer> boxes = String::length;
        ToIntFunction<Integer> unboxes = Math::abs;
        IntFunction<String> boxesToObject = LambdaShapes::describe;
        IntToLongFunction widens = LambdaShapes::twice;
        Function<Integer, Long> unboxesAndWidens = LambdaShapes::twice;
        ToIntFunction<Integer> fromGeneric = LambdaShapes::same;
        IntSupplier fromNull = LambdaShapes::none;
        Consumer<Long> drops = LambdaShapes::twice;
        Predicate<Character> letter = Character::isLetter;
        Function<Byte, Object> small = b -> Byte.toUnsignedInt(b);
        Supplier<Boolean> inherited = this::isEmpty;
        Function<Both, Integer> throughInterface = CharSequence::length;
        Function<Tag, String> ofObject = Tag::toString;
        Function<String, StringBuilder> constructs = StringBuilder::new;
        Supplier<MethodHandles.Lookup> sensitive = MethodHandles::lookup;
        BiConsumer<Integer, Integer> guarded = this::removeRange;
        Wide wide = this::mix;
        show("boxes", boxes.apply("abc"), unboxes.applyAsInt(-3), boxesToObject.apply(1), letter.test('x'), small.apply((byte) -1), inherited.get());
        show("widens", widens.applyAsLong(1 << 30), unboxesAndWidens.apply(4), fromGeneric.applyAsInt(5), wide.of(1L << 33, 2, 0.5, 'a'));
        show("objects", throughInterface.apply(new Both()), constructs.apply("ab").reverse().toString(), sensitive.get().lookupClass().getNestHost());
        drops.accept(1L);
        guarded.accept(0, 0);
        show("null", attempt(fromNull::getAsInt), attempt(() -> unboxes.applyAsInt(null)), attempt(() -> boxes.apply(null)), attempt(() -> ofObject.apply(null)));
        show("wrong class", attempt(() -> ((Function) boxes).apply(1)), attempt(() -> ((Predicate) letter).test(1)));
    }

    public static void main(String[] args) {
        System.out.println("before");
        Primed primed = () -> {};
        Supplier<String> named = Primed::named;
        System.out.println(primed.telling().get() + " " + named.get());
        long number = args.length;
        reflect(primed);
        reflect((Function<String, String>) s -> s + number + args.length);
        while (rounds(300)) {
            new LambdaShapes().convert();
        }
    }
}
