// Two loaders whose classes share a field or a method must agree on the classes in its descriptor.
package classes;

import java.lang.invoke.MethodHandles;
import support.BytesLoader;

public class LoaderConstraints {
    static final String OWN = "classes.LoaderConstraints$Own";

    public interface Action { void run() throws Throwable; }

    // The application loader's side.
    public static class Shared {
        public static OwnToken[] field;
        public static void take(int unused, OwnToken token) {}
        public void overridden(OwnToken token) {}
    }
    public interface Service { OwnToken serve(); }

    // Each fresh loader has its own copy of these.
    public static class OwnToken {}
    public static class OwnReader implements Action { public void run() { Object unused = Shared.field; } }
    public static class OwnCaller implements Action { public void run() { Shared.take(0, null); } }
    public static class OwnInterfaceCaller implements Action { public void run() { Service none = null; none.serve(); } }
    public static class OwnOverrider extends Shared implements Action {
        @Override public void overridden(OwnToken token) {}
        public void run() {}
    }
    public static class OwnImplementer implements Service, Action {
        public OwnToken serve() { return null; }
        public void run() {}
    }
    public static class OwnLookup implements Action {
        public void run() throws Exception {
            MethodHandles.lookup().findStaticGetter(Shared.class, "field", OwnToken[].class);
        }
    }

    static void report(String label, Action action) {
        try {
            action.run();
            System.out.println(label + ": fine");
        } catch (Throwable e) {
            Throwable cause = e.getCause() != null ? e.getCause() : e;
            System.out.println(label + ": " + cause.toString().replaceAll(" @[0-9a-f]+", ""));
        }
    }

    static void run(ClassLoader loader, String name) throws Throwable {
        ((Action) Class.forName(OWN + name, true, loader).getConstructor().newInstance()).run();
    }

    public static void main(String[] args) throws Exception {
        Class.forName(OWN + "Token");
        for (String name : new String[] {"Reader", "Caller", "Overrider", "Implementer", "Lookup"}) {
            BytesLoader early = new BytesLoader("early", OWN);
            Class.forName(OWN + "Token", false, early);
            report(name + " after the token", () -> run(early, name));

            BytesLoader late = new BytesLoader("late", OWN);
            report(name + " before the token", () -> run(late, name));
            report("then the token", () -> Class.forName(OWN + "Token", false, late));

            BytesLoader agreeing = new BytesLoader("agreeing", OWN + name);
            report(name + " with a shared token", () -> run(agreeing, name));
            report("then the token", () -> Class.forName(OWN + "Token", false, agreeing));
        }
        BytesLoader loader = new BytesLoader("early", OWN);
        Class.forName(OWN + "Token", false, loader);
        report("InterfaceCaller", () -> run(loader, "InterfaceCaller"));
    }
}
