// Files through java.nio.file and channels, in the working folder.
package library;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

public class FileChannels {
    public static void main(String[] args) throws IOException {
        Path top = Path.of("java.nio test é"), file = top.resolve("inner/data");
        Files.createDirectories(file.getParent());
        Files.write(file, List.of("één", "two"));
        Path copy = Files.move(Files.copy(file, top.resolve("copy")), top.resolve("moved"));
        show("copied", Files.readAllLines(copy), Files.size(copy), Files.mismatch(file, copy), Files.isDirectory(top));
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.allocate(4).putInt(0, -2), 12);
            ByteBuffer buffer = ByteBuffer.allocate(10);
            show("channel", channel.size(), channel.position(8).read(buffer), buffer.array(), channel.truncate(3).size());
        }
        attempt("missing", () -> Files.size(top.resolve("absent")));
        attempt("exists", () -> Files.createFile(file));
        attempt("not empty", () -> Files.delete(top));
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) show("delete", path, Files.deleteIfExists(path));
        }
    }
}
