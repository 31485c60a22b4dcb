// Annotations on classes, members and parameters, with elements of every kind and their defaults.
package reflection;

import static support.Rounds.show;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;

public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tag {
        String value() default "unnamed";
        long number() default 1L << 40;
        double[] weights() default {};
        char letter() default 'x';
        Class<?> type() default void.class;
        Thread.State state() default Thread.State.NEW;
        Deprecated nested() default @Deprecated(since = "9");
    }

    @interface NotRetained {}

    @Tag(value = "class", weights = {0.5, -1}, type = int[].class)
    @NotRetained
    static class Base {
        @Tag int field;

        @Tag(state = Thread.State.BLOCKED, number = -1)
        void method(int plain, @Tag(letter = 'p') int tagged) {}
    }

    static class Derived extends Base {}

    static void describe(String label, Tag tag) {
        show(label, tag.value(), tag.number(), tag.weights(), tag.letter(), tag.type(), tag.state(), tag.nested().since());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Method method = Base.class.getDeclaredMethod("method", int.class, int.class);
        describe("class", Base.class.getAnnotation(Tag.class));
        describe("inherited", Derived.class.getAnnotation(Tag.class));
        describe("field", Base.class.getDeclaredField("field").getAnnotation(Tag.class));
        describe("method", method.getAnnotation(Tag.class));
        describe("parameter", (Tag) method.getParameterAnnotations()[1][0]);
        show("counts", Base.class.getAnnotations().length, Derived.class.getDeclaredAnnotations().length, method.getParameterAnnotations()[0].length);
    }
}
