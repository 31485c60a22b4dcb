// A class is verified when it is linked, after its supertypes, and loads only the classes that decide the verdict.
package verifier;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import support.BytesLoader;

public class Moments {
    static class Heir extends BadOperand {}

    interface Shape {}

    static class Square implements Shape {}

    static class Base {}

    static class Derived extends Base {}

    static class Unused {}

    static class User {
        static Shape toInterface(Square x) { return x; }

        static Base toClass(Derived x) { return x; }

        static Object toObject(Unused x) { return x; }
    }

    static class Watcher extends BytesLoader {
        String hidden = "verifier.Moments$Derived";

        Watcher() { super("watcher", "verifier."); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(hidden)) {
                throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
        }

        boolean has(String name) { return findLoadedClass("verifier.Moments$" + name) != null; }
    }

    public static void main(String[] args) throws Exception {
        Class<?> bad = BadOperand.class;
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Refusals.attempt("load", () -> Class.forName(bad.getName(), false, bad.getClassLoader()));
        Refusals.attempt("array and instanceof", () -> System.out.println((Object) new BadOperand[1] instanceof BadOperand));
        Refusals.attempt("supertypes", () -> bad.getInterfaces());
        Refusals.attempt("fields", () -> bad.getDeclaredFields());
        Refusals.attempt("methods", () -> bad.getMethods());
        Refusals.attempt("constructors", () -> bad.getDeclaredConstructors());
        Refusals.attempt("subclass", () -> new Heir());
        Refusals.attempt("define by lookup", () -> lookup.defineClass(BytesLoader.bytesOf("verifier.BadConstructor")));
        try {
            lookup.findStatic(bad, "run", MethodType.methodType(Object.class));
        } catch (IllegalAccessException e) {
            System.out.println("handle: " + e.getCause().getClass());
        }

        Watcher watcher = new Watcher();
        Refusals.attempt("missing class", () -> Class.forName(User.class.getName(), true, watcher));
        watcher.hidden = null;
        Refusals.attempt("no longer missing", () -> Class.forName(User.class.getName(), true, watcher));
        for (String name : new String[] {"Shape", "Square", "Base", "Derived", "Unused"}) {
            System.out.println(name + " loaded: " + watcher.has(name));
        }
    }
}
