// A file lock that another process holds: trying it, waiting for it, and being interrupted.
// @host it starts the JDK's own java
package files;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

public class Locks {
    static FileChannel open() throws Exception {
        return new RandomAccessFile("locked", "rw").getChannel();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            try (var lock = open().lock()) {
                System.out.println();
                System.in.read();
            }
            return;
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process holder = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "files.Locks", "hold").start();
        holder.getInputStream().read();
        show("try", open().tryLock());
        whileBlocked("interrupted", open()::lock, Thread::interrupt);
        whileBlocked("released", () -> open().lock().isValid(), waiter -> holder.getOutputStream().close());
        show("holder", holder.waitFor());
    }
}
