// Stack traces have each frame's line, and leave out the exception's constructors and hidden frames.
package exceptions;

import static support.Rounds.show;

public class Traces {
    static class Custom extends RuntimeException {
        Custom(String message) { super(message); }
        @Override public Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static class Traceless extends RuntimeException {
        Traceless() { super("traceless", null, false, false); }
    }

    static class Thrower {
        Thrower(int depth) {
            if (depth == 0) throw new Custom("from a constructor");
            new Thrower(depth - 1);
        }
    }

    static void print(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            e.printStackTrace(System.out);
        }
    }

    static int deep(int n) {
        return n == 0 ? new Throwable().getStackTrace().length : deep(n - 1);
    }

    public static void main(String[] args) {
        print(() -> new Thrower(2));
        print(() -> Integer.parseInt("through the library"));
        print(() -> System.arraycopy(args, 0, args, 0, 1));
        print(() -> { throw new Traceless(); });
        print(() -> {
            try (AutoCloseable resource = () -> { throw new Custom("suppressed"); }) {
                throw new Custom("cause");
            } catch (Exception e) {
                throw new IllegalStateException("wrapper", e);
            }
        });
        show("depth, and its limit", deep(100), deep(2000));
        show("current thread", (Object) Thread.currentThread().getStackTrace());
    }
}
