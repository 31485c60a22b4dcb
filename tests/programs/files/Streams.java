// File streams and RandomAccessFile: contents, positions, and the ways in which they fail.
package files;

import static support.Rounds.*;

import java.io.*;
import java.util.Arrays;
import java.util.Random;

public class Streams {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[200_000];
        new Random(1).nextBytes(data);
        try (var out = new FileOutputStream("a b")) {
            out.write(0x1ff);
            out.write(data);
            out.getFD().sync();
            attempt("past the array", () -> out.write(data, 1, data.length));
        }
        try (var out = new FileOutputStream("a b", true)) {
            out.write(data, 5, 3);
            show("appended", out.getChannel().position());
        }
        var in = new FileInputStream("a b");
        byte[] back = new byte[data.length];
        show("read", in.available(), in.read(), in.read(back), Arrays.equals(data, back), in.read(back, 0, 0));
        show("skip", in.skip(1), in.readAllBytes(), in.read(), in.read(back), in.skip(10), in.available());
        attempt("negative offset", () -> in.read(back, -1, 1));
        attempt("before the start", () -> in.skip(-1_000_000));
        in.close();
        in.close();
        attempt("closed", () -> in.read());
        attempt("closed", () -> in.available());

        try (var device = new FileInputStream("/dev/zero")) {
            show("device", device.skip(5), device.read());
        }

        byte[] huge = new byte[5 << 20];
        huge[huge.length - 1] = 1;
        try (var file = new RandomAccessFile("huge", "rw")) {
            file.write(huge);
            file.seek(1);
            show("huge", file.read(huge), huge[huge.length - 2]);
        }

        attempt("missing", () -> new FileInputStream("missing"));
        attempt("directory", () -> new FileInputStream("."));
        attempt("directory", () -> new FileOutputStream("."));
        attempt("under a file", () -> new FileOutputStream("a b/c"));
        attempt("long name", () -> new FileOutputStream("n".repeat(256)));

        for (String mode : new String[] {"rw", "rws", "rwd"}) {
            try (var file = new RandomAccessFile(mode, mode)) {
                file.seek(10);
                file.writeUTF("text");
                file.setLength(100);
                show(mode, file.length(), file.getFilePointer());
                file.setLength(13);
                show(mode, file.length(), file.getFilePointer(), file.read());
                file.seek(9);
                show(mode, file.readInt());
            }
        }
        try (var file = new RandomAccessFile("rw", "r")) {
            attempt("read-only", () -> file.write(1));
            attempt("read-only", () -> file.setLength(0));
        }
    }
}
