// What Class reports about each kind of class.
package reflection;

import static support.Rounds.show;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeSet;

public class ClassQueries {
    sealed interface Sealed permits Pair, Color {}
    record Pair<T>(T first, int second) implements Sealed {}
    enum Color implements Sealed { RED, GREEN {} }
    protected abstract static class Generic<T extends Comparable<T>> extends ArrayList<T> implements Runnable {}
    private class Inner {}

    static void describe(Class<?> c) {
        Method enclosing = c.getEnclosingMethod();
        show(c.getName(), c.getSimpleName(), c.getCanonicalName(), Modifier.toString(c.getModifiers()), c.descriptorString());
        show("  supertypes", c.getGenericSuperclass(), c.getInterfaces(), c.getTypeParameters());
        show("  nesting", c.getDeclaringClass(), c.getEnclosingClass(), enclosing == null ? null : enclosing.getName(), c.getNestHost());
        show("  kind", c.isEnum(), c.isRecord(), c.isAnonymousClass(), c.isLocalClass(), c.getPermittedSubclasses(),
            c.getRecordComponents(), c.getEnumConstants(), c.getModule().getName(), c.getPackageName());
    }

    public static void main(String[] args) {
        class Local {}
        Class<?>[] classes = {
            Object.class, int.class, void.class, long[][].class, Inner[].class, Map.Entry.class, Sealed.class, Pair.class,
            Color.class, Generic.class, Inner.class, Local.class, new Object() {}.getClass(),
        };
        for (Class<?> c : classes) describe(c);
        TreeSet<String> members = new TreeSet<>();
        for (Class<?> c : ClassQueries.class.getDeclaredClasses()) members.add(c.getSimpleName());
        show("member classes", members, ClassQueries.class.getNestMembers().length);
    }
}
