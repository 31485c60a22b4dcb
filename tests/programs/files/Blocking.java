// A thread that waits for a pipe holds up no collection, and can be fed, interrupted or closed out.
package files;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;

public class Blocking {
    static FileChannel fifo() throws IOException {
        return new RandomAccessFile("fifo", "rw").getChannel();
    }

    public static void main(String[] args) throws Exception {
        show("mkfifo", new ProcessBuilder("mkfifo", "fifo").start().waitFor());
        try (var file = new RandomAccessFile("fifo", "rw"); var in = new FileInputStream("fifo")) {
            byte[] moving = new byte[4];
            whileBlocked("stream", () -> in.read(moving, 1, 3), waiter -> file.write(new byte[] {7, 8}));
            file.write(new byte[5]);
            show("array", moving, in.available());
        }
        FileChannel interrupted = fifo(), closed = fifo();
        whileBlocked("file, interrupted", () -> interrupted.read(ByteBuffer.allocate(1)), Thread::interrupt);
        whileBlocked("file, closed", () -> closed.read(ByteBuffer.allocate(1)), waiter -> closed.close());

        Pipe empty = Pipe.open(), full = Pipe.open();
        whileBlocked("pipe, fed", () -> empty.source().read(ByteBuffer.allocate(9)), waiter -> empty.sink().write(ByteBuffer.allocate(3)));
        whileBlocked("pipe, interrupted", () -> empty.source().read(ByteBuffer.allocate(1)), Thread::interrupt);
        attempt("no reader", () -> empty.sink().write(ByteBuffer.allocate(1)));
        full.sink().configureBlocking(false);
        while (full.sink().write(ByteBuffer.allocate(1 << 16)) > 0) {
        }
        full.sink().configureBlocking(true);
        whileBlocked("pipe, closed", () -> full.sink().write(ByteBuffer.allocate(1)), waiter -> full.sink().close());
    }
}
