// What initializes a class, what does not, and the order among superclasses and interfaces.
package classes;

import static support.Rounds.show;

public class InitializationOrder {
    static int note(String name) {
        System.out.println("  initializing " + name);
        return 1;
    }

    interface Plain { int P = note("Plain"); }
    interface WithDefault { int D = note("WithDefault"); default void method() {} }
    interface Extending extends WithDefault, Plain { int E = note("Extending"); }
    static class Super { static int inherited = note("Super"); }
    static class Sub extends Super implements Extending { static { note("Sub"); } }
    static class Lazy { static final int CONSTANT = 3; static { note("Lazy"); } }
    static class Called { static { note("Called"); } static int method(int x) { return x; } }
    static class Stored { static int field = note("Stored"); }
    static class Created { static { note("Created"); } Created(int x) {} }

    public static void main(String[] args) throws ClassNotFoundException {
        Object o = args;
        show("no initialization", Lazy.CONSTANT, Lazy.class.getName(), new Lazy[1].length, o instanceof Lazy, (Lazy) null,
            Class.forName("classes.InitializationOrder$Lazy", false, Lazy.class.getClassLoader()).getName());
        show("inherited static", Sub.inherited);
        show("instance", new Sub() != null);
        show("interface field", Sub.E);
        show("inherited interface field", Sub.P);
        show("call, after its argument", Called.method(note("the argument")));
        show("store, after its value", Stored.field = 5 * note("the value"), Stored.field);
        show("new, before its argument", new Created(note("the argument")) != null);
        show("forName", Class.forName("classes.InitializationOrder$Lazy").getName());
    }
}
