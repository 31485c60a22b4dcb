// Each later use of a class whose initializer has failed tells where that happened.
package classes;

import static support.Rounds.show;

public class CauseOfFailure {
    static class Broken {
        static int value = fail();

        static int fail() { throw new IllegalStateException("no value"); }
    }

    static class Heir extends Broken {}

    static Throwable thrownBy(Runnable use) {
        try {
            use.run();
            return null;
        } catch (LinkageError e) {
            return e;
        }
    }

    public static void main(String[] args) {
        Runnable read = () -> Broken.value++, inherit = () -> new Heir();
        for (Runnable use : new Runnable[] {read, read, inherit, inherit}) {
            Throwable e = thrownBy(use);
            System.gc();
            show("thrown", e, e.getCause());
            for (StackTraceElement frame : e.getCause().getStackTrace()) show("at", frame);
        }
        show("one cause", thrownBy(read).getCause() == thrownBy(read).getCause());
    }
}
