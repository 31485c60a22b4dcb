// File channels: scattering, mapping, transfers and locks.
package files;

import static support.Rounds.*;

import java.io.FileOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.*;

public class Channels {
    static FileChannel open(String name) throws Exception {
        return FileChannel.open(Path.of(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    public static void main(String[] args) throws Exception {
        try (FileChannel a = open("a"); FileChannel b = open("b"); FileChannel appending = new FileOutputStream("b", true).getChannel()) {
            show("write", a.write(new ByteBuffer[] {bytes("abc"), bytes("defg")}), a.write(bytes("XY"), 9), a.position(), a.size());
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocate(12)};
            show("read", a.position(1).read(parts), parts[0].array(), parts[1].array(), a.read(parts[1]), a.read(parts[1], 99));
            show("truncate", a.truncate(7).size(), a.position());
            a.force(true);
            a.force(false);

            var shared = a.map(MapMode.READ_WRITE, 5000, 40_000);
            shared.put(0, (byte) 1);
            shared.load().force();
            a.map(MapMode.PRIVATE, 5000, 1).put(0, (byte) 2);
            show("map", a.size(), shared.isLoaded(), a.map(MapMode.READ_ONLY, 5000, 1).get(), a.map(MapMode.READ_ONLY, 0, 0).limit());

            show("to", a.transferTo(1, 30_000, b), a.transferTo(0, 20_000, appending), a.position(), b.position(), b.size());
            show("from", b.transferFrom(a, 40_000, 100_000), a.position(), b.size());
            show("contents", java.util.Arrays.hashCode(Files.readAllBytes(Path.of("b"))));

            try (FileChannel again = open("a"); FileLock lock = a.lock(0, 10, false)) {
                attempt("overlap", () -> again.tryLock(5, 10, true));
                show("locks", lock.isValid(), again.tryLock(10, 10, true).isShared(), b.tryLock().isValid());
            }
        }
        try (var file = AsynchronousFileChannel.open(Path.of("a"))) {
            show("asynchronous", file.read(ByteBuffer.allocate(4), 1).get());
        }
    }
}
