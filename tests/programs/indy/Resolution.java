// What a lookup resolves a member to, and how it fails. The JDK's own assertions check the VM's answers.
// @flags -esa
// @gcstress 500
package indy;

import static java.lang.invoke.MethodType.methodType;
import static support.Rounds.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.concurrent.Callable;

public class Resolution {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    // HotSpot gives other modifiers to a method that an abstract class leaves unimplemented.
    static final int SHOWN = Modifier.PUBLIC | Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL;
    static final MethodType TEXT = methodType(String.class);

    interface Named {
        String name();
        default String greeting() { return "hello"; }
        private String whisper() { return "psst"; }
        static String helper() { return "helper"; }
    }

    abstract static class Base implements Named {
        static final Object CONSTANT = "constant";
        int count;
        final String fixed() { return "fixed"; }
    }

    static final class Leaf extends Base {
        public String name() { return "leaf"; }
        @Override public String toString() { return "a leaf"; }
    }

    record Point(int x) {}

    static void find(String label, Callable<MethodHandle> finder) throws Throwable {
        try {
            MethodHandle handle = finder.call();
            MethodHandleInfo info = LOOKUP.revealDirect(handle);
            show(label, info, Modifier.toString(info.getModifiers() & SHOWN), handle.type().parameterCount() == 0 ? handle.invoke() : handle.invoke(new Leaf()));
        } catch (ReflectiveOperationException e) {
            show(label, e.getClass(), e.getCause() == null ? null : e.getCause().getClass());
        }
    }

    public static void main(String[] args) throws Throwable {
        for (Class<?> named : new Class<?>[] {Named.class, Base.class, Leaf.class}) {
            for (String name : new String[] {"name", "greeting", "whisper", "helper", "fixed", "toString", "absent"}) {
                find("virtual " + named.getSimpleName() + "." + name, () -> LOOKUP.findVirtual(named, name, TEXT));
            }
            find("static " + named.getSimpleName(), () -> LOOKUP.findStatic(named, "helper", TEXT));
        }
        find("instance as static", () -> LOOKUP.findStatic(Leaf.class, "name", TEXT));
        find("constructor", () -> LOOKUP.findConstructor(Leaf.class, methodType(void.class)));
        find("absent constructor", () -> LOOKUP.findConstructor(Leaf.class, methodType(void.class, int.class)));
        find("private elsewhere", () -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        find("inherited field", () -> LOOKUP.findGetter(Leaf.class, "count", int.class));
        find("static field", () -> LOOKUP.findStaticGetter(Leaf.class, "CONSTANT", Object.class));
        find("static as instance", () -> LOOKUP.findGetter(Leaf.class, "CONSTANT", Object.class));
        find("field of another type", () -> LOOKUP.findGetter(Leaf.class, "count", long.class));
        find("reflected default", () -> LOOKUP.unreflect(Named.class.getMethod("greeting")));
        find("reflected final", () -> LOOKUP.unreflect(Base.class.getDeclaredMethod("fixed")));
        find("reflected field", () -> LOOKUP.unreflectGetter(Base.class.getDeclaredField("count")));
        find("record field", () -> {
            var x = Point.class.getDeclaredField("x");
            x.setAccessible(true);
            return LOOKUP.unreflectSetter(x);
        });
        try {
            MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) new Object[0]);
        } catch (InvocationTargetException e) {
            show("reflective invoke", e.getCause());
        }
    }
}
