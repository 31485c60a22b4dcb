package lungo.bench;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.jar.JarFile;

/**
 * Calls a program's main method again and again in one VM, and writes down when each call ended.
 *
 * <p>Arguments: the file to write, the number of calls, "class" and a name or "jar" and a path, and
 * then the program's own. The file holds big-endian longs: the start of the first call and the end of
 * each, in nanoseconds since 1970. It uses no lambda and no string concatenation, which would warm up
 * code that the program may not need.
 */
public final class Warmup extends Thread {
    private final long origin = System.currentTimeMillis() * 1_000_000 - System.nanoTime();
    private final String file;
    private final ByteBuffer times;

    private Warmup(String file, int calls) {
        this.file = file;
        times = ByteBuffer.allocate(Long.BYTES * (calls + 1));
    }

    public static void main(String[] args) throws Exception {
        int calls = Integer.parseInt(args[1]);
        String name = args[2].equals("jar") ? mainClass(args[3]) : args[3];
        Method main = Class.forName(name, false, ClassLoader.getSystemClassLoader()).getMethod("main", String[].class);
        main.setAccessible(true);
        Warmup clock = new Warmup(args[0], calls);
        Runtime.getRuntime().addShutdownHook(clock);
        clock.mark();
        for (int i = 0; i < calls; i++) {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 4, args.length));
            clock.mark();
        }
    }

    private static String mainClass(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            String name = jar.getManifest() == null ? null : jar.getManifest().getMainAttributes().getValue("Main-Class");
            if (name == null) {
                throw new IOException(path.concat(" has no Main-Class"));
            }
            return name;
        }
    }

    private synchronized void mark() {
        if (times.hasRemaining()) {
            times.putLong(origin + System.nanoTime());
        }
    }

    /** Runs at exit, so that a call that ends in System.exit is counted too. */
    @Override
    public synchronized void run() {
        mark();
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(times.array(), 0, times.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
