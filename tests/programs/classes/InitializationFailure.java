// A class whose initializer throws stays unusable, for each instruction and for its subclasses.
package classes;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class InitializationFailure {
    static int runs;

    static int explode(boolean error) {
        runs++;
        if (error) throw new AssertionError("an Error is not wrapped");
        throw new IllegalStateException("an exception is wrapped");
    }

    static class Broken {
        static int field = explode(false);
        static void method() {}
    }

    static class Fatal { static int field = explode(true); }
    static class Child extends Broken {}

    public static void main(String[] args) {
        try {
            Broken.method();
        } catch (ExceptionInInitializerError e) {
            show("first use", e, e.getCause(), e.getCause().getStackTrace());
        }
        attempt("first use", () -> Fatal.field);
        attempt("first use of a subclass", () -> new Child());
        while (rounds(100)) {
            attempt("getstatic", () -> Broken.field);
            attempt("putstatic", () -> Fatal.field = 1);
            attempt("invokestatic", () -> Broken.method());
            attempt("new", () -> new Child());
            attempt("forName", () -> Class.forName("classes.InitializationFailure$Broken"));
            attempt("an array needs no initialization", () -> new Broken[2].length);
        }
        show("initializers run", runs);
    }
}
