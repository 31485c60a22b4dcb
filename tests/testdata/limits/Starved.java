// Runs out of what the first argument names, and prints on standard error how it learns of that.
package limits;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

public class Starved {
    static void attempt(String what, Callable<?> action) {
        try {
            action.call();
            System.err.println(what + ": done");
        } catch (Throwable t) {
            System.err.println(what + ": " + t);
        }
    }

    static Object flood(OutputStream out) throws IOException {
        for (int i = 0; i < 1000; i++) out.write(new byte[10_000]);
        return out;
    }

    static Object flood(WritableByteChannel out) throws IOException {
        for (int i = 0; i < 1000; i++) out.write(ByteBuffer.allocate(10_000));
        return out;
    }

    /** Standard output is a pipe whose reader leaves. */
    static void pipe() {
        attempt("stream", () -> flood(new FileOutputStream(FileDescriptor.out)));
        attempt("channel", () -> flood(new FileOutputStream(FileDescriptor.out).getChannel()));
        System.out.println("lost");
        System.err.println("System.out has an error: " + System.out.checkError());
        attempt("own pipe", () -> {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            return flood(pipe.sink());
        });
    }

    static void disk(String file) {
        attempt("stream", () -> flood(new FileOutputStream(file)));
        attempt("channel", () -> flood(FileChannel.open(Path.of(file), StandardOpenOption.WRITE)));
        attempt("whole", () -> Files.write(Path.of(file), new byte[10_000_000]));
    }

    static void descriptors() throws IOException {
        List<Closeable> open = new ArrayList<>();
        Map<String, Callable<Closeable>> kinds = new LinkedHashMap<>();
        kinds.put("stream", () -> new FileInputStream("/dev/null"));
        kinds.put("channel", () -> FileChannel.open(Path.of("/dev/null")));
        kinds.put("folder", () -> Files.newDirectoryStream(Path.of(".")));
        kinds.put("socket", SocketChannel::open);
        kinds.put("selector", Selector::open);
        kinds.forEach((what, kind) -> attempt(what, () -> {
            kind.call().close();
            return null;
        }));
        attempt("all", () -> {
            while (true) open.add(new FileInputStream("/dev/null"));
        });
        kinds.forEach((what, kind) -> attempt(what, kind));
        attempt("sleep, collect and compile", () -> {
            Thread.sleep(20);
            System.gc();
            return compute();
        });
        for (Closeable each : open) each.close();
        kinds.forEach((what, kind) -> attempt(what, kind));
    }

    static long compute() {
        long sum = 0;
        for (int i = 0; i < 3_000_000; i++) sum += Integer.toString(i).length();
        return sum;
    }

    /** Fills the heap, then starts threads for as long as it can, and works on with what is left. */
    static void memory() {
        attempt("heap", () -> {
            for (List<long[]> all = new ArrayList<>(); ; ) all.add(new long[1 << 17]);
        });
        int[] started = {0};
        attempt("threads", () -> {
            for (; ; started[0]++) {
                Thread thread = new Thread(() -> {
                    while (true) LockSupport.park();
                });
                thread.setDaemon(true);
                thread.start();
            }
        });
        System.err.println("started " + started[0] + " with a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB");
        attempt("classes", () -> Scale.classes(3000));
    }

    /** Each call goes through the VM. */
    static void nesting() {
        int[] depth = {0};
        attempt("loading", () -> new ClassLoader() {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException { return Class.forName("C" + depth[0]++, false, this); }
        }.loadClass("C"));
        System.err.println("at depth " + depth[0]);
    }

    public static void main(String[] args) throws IOException {
        switch (args[0]) {
            case "pipe" -> pipe();
            case "disk" -> disk(args[1]);
            case "descriptors" -> descriptors();
            case "memory" -> memory();
            case "nesting" -> nesting();
            default -> System.err.println(compute());
        }
    }
}
