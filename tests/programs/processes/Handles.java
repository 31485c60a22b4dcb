// ProcessHandle: relatives, descriptions, and ending a process.
// @host qemu makes up its own /proc/self/stat
package processes;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

public class Handles {
    /** Returns a cat that is known to have started, and that lives until its input ends. */
    static Process cat(String... command) throws Exception {
        Process cat = new ProcessBuilder(command).start();
        cat.getOutputStream().write('\n');
        cat.getOutputStream().flush();
        cat.getInputStream().read();
        return cat;
    }

    public static void main(String[] args) throws Exception {
        ProcessHandle self = ProcessHandle.current();
        Process first = cat("cat", "-u", "-"), second = cat("cat");
        show("family", self.isAlive(), self.parent().isPresent(), self.children().count(), self.descendants().count(),
            first.toHandle().parent().get().equals(self), ProcessHandle.of(first.pid()).get().equals(first.toHandle()));
        for (Process child : new Process[] {first, second}) {
            ProcessHandle.Info info = child.info();
            show("info", info.command(), info.arguments().orElse(null), info.commandLine(), info.user(), info.totalCpuDuration().isPresent(),
                info.startInstant().get().isAfter(Instant.EPOCH), info.startInstant().get().isBefore(self.info().startInstant().get()));
        }
        show("running", first.waitFor(1, TimeUnit.MILLISECONDS), first.isAlive());
        whileBlocked("output", first.getInputStream()::read, waiter -> first.toHandle().destroy());
        show("terminated", first.waitFor(), first.toHandle().isAlive(), first.toHandle().destroy(), first.info().command());
        var exit = second.toHandle().onExit();
        show("killed", second.toHandle().destroyForcibly(), exit.get().pid() == second.pid(), second.waitFor());
        show("nobody", ProcessHandle.of(Integer.MAX_VALUE));
    }
}
