// A class loader that defines its own copies of classes from the class path.
package support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

public class BytesLoader extends ClassLoader {
    private final String prefix;

    /** Makes a loader that defines the classes whose names start with prefix, and delegates the rest. */
    public BytesLoader(String name, String prefix) {
        super(name, getSystemClassLoader());
        this.prefix = prefix;
    }

    public static byte[] bytesOf(String className) {
        try (InputStream in = getSystemResourceAsStream(className.replace('.', '/') + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Class<?> define(String name, byte[] bytes) {
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(prefix)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return define(name, bytesOf(name));
    }
}
