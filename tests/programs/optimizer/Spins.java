// A loop that waits for a plain field or element sees it change. The memory model does not promise that, so HotSpot only interprets.
// @flags -XX:+IgnoreUnrecognizedVMOptions -XX:-UseCompiler
package optimizer;

import support.Rounds.Effect;
import support.Threads;

public class Spins {
    static boolean[] flags = new boolean[1];
    static boolean done, never;
    static long counted;
    static int[] work = new int[50];

    static boolean isDone() { return never || done; }

    static void element() {
        boolean[] local = flags;
        while (!local[0]) {}
    }

    static void counting() {
        long trips = 0;
        while (!done) trips++;
        counted = trips;
    }

    static void hinting() {
        while (!flags[0]) Thread.onSpinWait();
    }

    static void yielding() {
        while (!done) Thread.yield();
    }

    static void readAhead() {
        if (done) return;
        do {} while (!done);
    }

    static void throughPredicate() {
        while (!isDone()) counted++;
    }

    static void throughLocal() {
        boolean seen = false;
        while (!seen) seen = done;
    }

    static void throughBranch() {
        for (boolean seen = false; !seen; ) {
            if (flags[0]) seen = true;
        }
    }

    static void nowAndThen() {
        for (int i = 0; ; i++) {
            if (i % 16 == 0 && done) return;
        }
    }

    static void aroundLoop() {
        while (!done) {
            for (int i = 0; i < work.length; i++) work[i] += i;
        }
    }

    static void withRareBranch() {
        for (long i = 0; !done; i++) {
            if (i == -1) System.out.println("wrapped");
        }
        System.out.print("");
    }

    /** Only the copy of the loop that unswitching leaves without the store is one that spins. */
    static void unswitched(boolean ends) {
        while (!done) {
            if (ends && ++counted % 100 == 0) done = true;
        }
    }

    static void release(String name, Effect spin) throws InterruptedException {
        done = flags[0] = false;
        Thread spinner = Threads.start(spin);
        Thread.sleep(40);
        done = flags[0] = true;
        spinner.join(20_000);
        System.out.println(name + (spinner.isAlive() ? " never ends" : " ends"));
        if (spinner.isAlive()) System.exit(1);
    }

    public static void main(String[] args) throws InterruptedException {
        release("element", Spins::element);
        release("counting", Spins::counting);
        release("hinting", Spins::hinting);
        release("yielding", Spins::yielding);
        release("read ahead", Spins::readAhead);
        release("through a predicate", Spins::throughPredicate);
        release("through a local", Spins::throughLocal);
        release("through a branch", Spins::throughBranch);
        release("now and then", Spins::nowAndThen);
        release("around a loop", Spins::aroundLoop);
        release("with a rare branch", Spins::withRareBranch);
        for (int i = 0; i < 100; i++) {
            done = false;
            unswitched(true);
        }
        release("unswitched", () -> unswitched(false));
    }
}
