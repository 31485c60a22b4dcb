// Runtime.halt ends the VM at once, without hooks, while another thread runs.
// @exit 7
// @args first --second -Xint
package threads;

import static support.Rounds.show;

import support.Threads;

public class Halt {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "must not run")));
        Threads.start(() -> { for (;;) {} });
        show("arguments", (Object) args);
        Runtime.getRuntime().halt(7);
    }
}
