// An exception that ends main is printed, lets other threads finish, and gives exit code 1.
// @exit 1
// @stderr
package exceptions;

import static support.Rounds.show;

import support.Threads;

public class Uncaught {
    static void fail(int depth) {
        try {
            if (depth == 0) throw new IllegalStateException("top", new Error("cause"));
            fail(depth - 1);
        } finally {
            show("unwinding", depth);
        }
    }

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Threads.start(() -> {
            main.join();
            show("main has ended", main.getState());
        });
        fail(2);
    }
}
