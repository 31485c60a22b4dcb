// java.nio.file: directories, links, copying and moving.
package files;

import static support.Rounds.*;

import java.nio.file.*;
import java.util.Random;
import java.util.TreeSet;

public class Trees {
    public static void main(String[] args) throws Exception {
        Path dir = Path.of("a/b"), file = dir.resolve("file"), missing = Path.of("missing");
        Files.createDirectories(dir);
        byte[] data = new byte[100_000];
        new Random(2).nextBytes(data);
        Files.write(file, data);
        Path link = Files.createSymbolicLink(Path.of("link"), dir), hard = Files.createLink(Path.of("hard"), file);
        show("links", Files.readSymbolicLink(link), Files.isSymbolicLink(link), Files.isSameFile(file, hard),
            Path.of("").toRealPath().relativize(link.resolve("../b/file").toRealPath()));
        show("exists", Files.exists(file), Files.notExists(missing), Files.isDirectory(link), Files.isRegularFile(missing), Files.isWritable(file));

        Path copy = Files.copy(file, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show("copy", Files.mismatch(file, copy), Files.size(copy));
        Files.copy(link, Path.of("link2"), LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(copy, dir.resolve("moved"), StandardCopyOption.ATOMIC_MOVE);

        attempt("exists", () -> Files.createDirectory(dir));
        attempt("exists", () -> Files.copy(file, hard));
        attempt("not empty", () -> Files.delete(dir));
        attempt("missing", () -> Files.delete(missing));
        attempt("missing", () -> missing.toRealPath());
        attempt("not a link", () -> Files.readSymbolicLink(file));
        attempt("not a directory", () -> Files.list(file));
        attempt("under a file", () -> Files.createFile(file.resolve("x")));
        attempt("into itself", () -> Files.move(Path.of("a"), dir.resolve("c")));
        attempt("directory", () -> Files.readAllBytes(dir));
        attempt("no following", () -> Files.newByteChannel(link, LinkOption.NOFOLLOW_LINKS));
        attempt("loop", () -> Files.createSymbolicLink(Path.of("loop"), Path.of("loop")).toRealPath());

        try (var secure = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("a"));
             var inner = secure.newDirectoryStream(Path.of("b"))) {
            inner.move(Path.of("moved"), secure, Path.of("up"));
            inner.deleteFile(Path.of("file"));
            secure.deleteDirectory(Path.of("b"));
        }
        var all = new TreeSet<Path>();
        try (var walk = Files.walk(Path.of(""))) {
            walk.forEach(all::add);
        }
        show("walk", all);
    }
}
