// System.exit on any thread runs the hooks but no finally block, and gives the low byte of its status.
// @exit 42
package threads;

import static support.Rounds.show;

import support.Threads;

public class Exit {
    public static void main(String[] args) throws InterruptedException {
        Thread removed = new Thread(() -> show("removed hook", "must not run"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("the hook's output has no newline")));
        show("removed", Runtime.getRuntime().removeShutdownHook(removed));
        Threads.start(() -> {
            try {
                System.exit(256 + 42);
            } finally {
                show("finally", "must not run");
            }
        }).join();
        show("main", "must not get here");
    }
}
