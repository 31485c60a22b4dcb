// The VM waits for ordinary threads after main, then runs shutdown hooks, and never waits for daemons.
package threads;

import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.concurrent.locks.LockSupport;
import support.Threads;

public class Daemons {
    static long spins;

    public static void main(String[] args) {
        Threads.daemon(() -> { for (;;) spins++; });
        Threads.daemon(() -> { for (;;) LockSupport.park(); });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            show("hook", "runs last");
            thrown("adding a hook now", () -> Runtime.getRuntime().addShutdownHook(new Thread()));
        }));
        Thread main = Thread.currentThread();
        Threads.start(() -> {
            main.join();
            Thread second = Thread.currentThread();
            show("second", "outlives main");
            Threads.start(() -> {
                second.join();
                show("third", "started after main ended");
            });
        });
        show("main", "returns");
    }
}
