// Class.isAssignableFrom, isInstance, cast and getClass agree with the instructions.
package types;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.io.Serializable;

public class Assignability {
    static final Class<?>[] TYPES = {
        Object.class, Number.class, Integer.class, Comparable.class, Serializable.class, int.class, long.class, void.class,
        int[].class, Object[].class, Number[].class, Comparable[].class, Integer[][].class, Cloneable[].class,
    };

    static void row(Class<?> type, Object[] objects) {
        StringBuilder marks = new StringBuilder();
        for (Class<?> other : TYPES) marks.append(type.isAssignableFrom(other) ? 'X' : '.');
        marks.append(' ');
        for (Object o : objects) marks.append(type.isInstance(o) ? 'X' : '.');
        show(type.getName(), marks.toString(), type.isArray(), type.isInterface(), type.isPrimitive(),
            type.getSuperclass(), type.getComponentType());
    }

    public static void main(String[] args) {
        Object[] objects = {null, 1, 1L, "text", new int[0], new Integer[0], new Integer[0][]};
        while (rounds(150)) {
            for (Class<?> type : TYPES) row(type, objects);
            show("getClass", objects[1].getClass() == Integer.class, objects[4].getClass() == int[].class, Number.class.cast(2));
        }
    }
}
