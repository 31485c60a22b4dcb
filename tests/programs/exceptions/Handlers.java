// The first handler that matches catches, and sees the locals as they were at the throw.
package exceptions;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.io.IOException;

public class Handlers {
    static class Custom extends IllegalStateException {}

    static final Throwable[] THROWN = {
        null, new Custom(), new IllegalStateException(), new IOException(), new ArithmeticException(), new Error(), new Throwable(),
    };

    static int raise(Throwable t) throws Throwable {
        if (t != null) throw t;
        return 1;
    }

    static long middle(Throwable t) throws Throwable {
        try {
            return 1000L + raise(t);
        } catch (ArithmeticException e) {
            throw new IOException("translated", e);
        }
    }

    static void select(Throwable t) {
        int stage = 1;
        double d = 0.5;
        String where = "none";
        try {
            try {
                stage = 2;
                d += stage++ * middle(t);
                stage = 4;
            } catch (Custom e) {
                where = "inner, rethrown to ";
                stage += 10;
                throw e;
            } catch (IOException | Error e) {
                where = "multi " + e.getMessage();
            }
            d = -d;
        } catch (RuntimeException e) {
            where += " runtime";
        } catch (Throwable e) {
            where = "any " + (e == t);
        }
        show("caught", where, stage, d);
    }

    public static void main(String[] args) {
        while (rounds(WARM)) {
            for (Throwable t : THROWN) select(t);
        }
    }
}
