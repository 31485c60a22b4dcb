// Files through java.io, in the working folder.
package library;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

public class FileStreams {
    public static void main(String[] args) throws IOException {
        File folder = new File("java.io test é"), file = new File(folder, "data"), renamed = new File(folder, "renamed");
        show("create", folder.mkdir(), folder.mkdir(), file.createNewFile(), file.isFile(), folder.isDirectory());
        for (String line : new String[] {"first\r\n", "second\n"}) {
            try (FileOutputStream out = new FileOutputStream(file, true)) {
                out.write('>');
                out.write(line.getBytes(StandardCharsets.UTF_8));
            }
        }
        try (RandomAccessFile random = new RandomAccessFile(file, "rw")) {
            random.seek(20);
            random.writeLong(-2);
            random.setLength(24);
            random.seek(0);
            show("random access", random.readLine(), random.getFilePointer(), random.length());
        }
        FileInputStream in = new FileInputStream(file);
        show("read", in.skip(8), in.available(), in.read(), in.readAllBytes(), in.read());
        in.close();
        attempt("closed", () -> in.read());
        show("rename", file.setLastModified(1_000_000), file.renameTo(renamed), renamed.lastModified(), folder.list());
        attempt("missing", () -> new FileInputStream(file));
        attempt("a folder", () -> new FileOutputStream(folder));
        show("delete", folder.delete(), renamed.delete(), folder.delete(), folder.exists());
    }
}
