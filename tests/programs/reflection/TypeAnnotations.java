// Annotations on the uses of types, and all that reflection knows of record components and parameters.
// @gcstress 200
package reflection;

import static support.Rounds.show;

import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.Arrays;
import java.util.List;

public class TypeAnnotations {
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Use { int value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.RECORD_COMPONENT)
    @interface Part { String value(); }

    abstract static class Sample<T extends @Use(1) Number> extends @Use(2) Object implements @Use(3) Comparable<@Use(4) T> {
        @Use(5) int @Use(6) [] field;

        Sample(@Use(7) long id) {}

        abstract @Use(8) String method(@Use(9) Sample<T> this, List<? extends @Use(10) T> items) throws @Use(11) Exception;
    }

    record Entry<K>(@Part("clé") @Use(12) K key, List<@Use(13) String> values, int... counts) {}

    public static void main(String[] args) throws Exception {
        Class<?> c = Sample.class;
        show("class", c.getTypeParameters()[0].getAnnotatedBounds()[0], c.getAnnotatedSuperclass(), c.getAnnotatedInterfaces()[0]);
        show("field", c.getDeclaredField("field").getAnnotatedType());
        show("constructor", c.getDeclaredConstructor(long.class).getAnnotatedParameterTypes()[0]);
        Method m = c.getDeclaredMethod("method", List.class);
        show("method", m.getAnnotatedReturnType(), m.getAnnotatedReceiverType(), m.getAnnotatedParameterTypes()[0], m.getAnnotatedExceptionTypes()[0]);
        show("nameless parameter", m.getParameters()[0], m.getParameters()[0].isNamePresent());

        for (RecordComponent part : Entry.class.getRecordComponents()) {
            Part label = part.getAnnotation(Part.class);
            show(part.getName(), part.getType(), part.getGenericSignature(), part.getAnnotatedType(), part.getAccessor(),
                part.getDeclaringRecord(), label == null ? null : label.value().hashCode());
        }
        for (Parameter p : Entry.class.getDeclaredConstructors()[0].getParameters()) show("parameter", p, p.isNamePresent(), p.getModifiers());
        show("no components", Arrays.toString(c.getRecordComponents()), c.isRecord(), Record.class.isRecord());
    }
}
