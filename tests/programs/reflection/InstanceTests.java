// The answers of Class.isInstance and its like do not depend on what was asked before.
package reflection;

import static support.Rounds.*;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.lang.reflect.Modifier;
import java.util.*;

public class InstanceTests {
    static final Class<?>[] TYPES = {Object.class, Number.class, Serializable.class, List.class, Object[].class, int[].class, int.class, void.class};
    static final Object[] VALUES = {null, 1, 2L, 3.0, "a", new ArrayList<>(), new String[0], new int[0], new Object()};

    public static void main(String[] args) throws Exception {
        WeakReference<Object> weak = new WeakReference<>(VALUES);
        while (rounds(WARM)) {
            for (Class<?> type : TYPES) {
                int accepted = 0;
                for (Object value : VALUES) accepted = 2 * accepted + (type.isInstance(value) ? 1 : 0);
                for (Class<?> other : TYPES) accepted = 2 * accepted + (type.isAssignableFrom(other) ? 1 : 0);
                show(type.getName(), accepted, type.getModifiers(), type.isArray(), type.isPrimitive(), type.getSuperclass());
            }
            show("refersTo", weak.refersTo(VALUES), weak.refersTo(TYPES), weak.refersTo(null));
        }
        System.out.println(Modifier.isNative(Class.class.getMethod("isInstance", Object.class).getModifiers()));
    }
}
