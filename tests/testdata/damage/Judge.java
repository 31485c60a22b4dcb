// Loads and links each class file of a bundle in a loader of its own, and prints a line for each: how far it came.
// No code of those classes runs.
package damage;

import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Judge extends ClassLoader {
    static Path intact;
    static final Map<String, byte[]> files = new HashMap<>();

    final String subject;
    final byte[] damaged;

    Judge(String subject, byte[] damaged) {
        super(null);
        this.subject = subject;
        this.damaged = damaged;
    }

    static byte[] read(String name) {
        try {
            return Files.readAllBytes(intact.resolve(name.replace('.', '/') + ".class"));
        } catch (IOException | InvalidPathException absent) {
            return null;
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] file = name.equals(subject) ? damaged : files.computeIfAbsent(name, Judge::read);
        if (file == null) throw new ClassNotFoundException(name);
        return defineClass(name, file, 0, file.length);
    }

    String verdict() {
        String stage = "loading";
        try {
            Class<?> c = loadClass(subject);
            stage = "linking";
            c.getFields(); // reflection links a class, and does not initialize it
            return "accepted";
        } catch (Throwable t) {
            String message = String.valueOf(t.getMessage()).replaceAll("[^!-~]+", " ");
            return t.getClass().getSimpleName() + "\t" + stage + ": " + message.substring(0, Math.min(message.length(), 300));
        }
    }

    public static void main(String[] args) throws IOException {
        intact = Path.of(args[0]);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[1])))) {
            while (in.available() > 0) {
                System.out.println(new Judge(in.readUTF(), in.readNBytes(in.readInt())).verdict());
            }
        }
    }
}
