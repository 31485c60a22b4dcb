// A thread that waits for a pipe holds up no collection, and can be fed, interrupted or closed out.
package files;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;

public class Blocking {
    static FileChannel fifo() throws IOException {
        return new RandomAccessFile("fifo", "rw").getChannel();
    }

    /** The end of a child is a signal to the thread that started it, which must not cut its write short. */
    static long writeAsChildEnds(boolean gathering) throws Exception {
        Pipe pipe = Pipe.open();
        ByteBuffer sent = ByteBuffer.allocate(300_000), received = ByteBuffer.allocate(sent.capacity());
        new java.util.Random(1).nextBytes(sent.array());
        var child = new CompletableFuture<Process>();
        var reader = new FutureTask<>(() -> {
            child.get().waitFor();
            while (received.hasRemaining() && pipe.source().read(received) > 0) {
            }
            return received.flip().hashCode();
        });
        new Thread(reader).start();
        ByteBuffer[] pieces = {sent.slice(0, 10), sent.slice(10, 100_000), sent.slice(100_010, 199_990)};
        child.complete(new ProcessBuilder("sleep", "0.1").start());
        long written = gathering ? pipe.sink().write(pieces) : pipe.sink().write(sent);
        pipe.sink().close();
        show("received", reader.get());
        return written;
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
        show("as a child ends", writeAsChildEnds(false), writeAsChildEnds(true));
    }
}
