// The stack runs out at each step of loading, linking and first using a class, and the loader is none the worse for it.
// @gcstress 5000
package exceptions;

import java.io.InputStream;
import java.util.function.IntSupplier;

public class StackOverflowInLoading extends ClassLoader {
    public interface Sided { int sides(); }

    public static class Shape implements Sided {
        public int sides() { return 0; }
    }

    public static class Square extends Shape {
        public int sides() { return super.sides() + 4; }
    }

    public static class User implements IntSupplier {
        public int getAsInt() {
            Shape shape = new Square();
            return ((Sided) shape).sides();
        }
    }

    static final String PREFIX = "exceptions.StackOverflowInLoading$";
    static final java.util.Map<String, byte[]> files = new java.util.HashMap<>();
    static int overflows;

    StackOverflowInLoading() { super(null); }

    @Override
    protected Class<?> findClass(String name) {
        byte[] file = files.get(name);
        return defineClass(name, file, 0, file.length);
    }

    static int use(ClassLoader loader) throws Exception {
        return ((IntSupplier) Class.forName(PREFIX + "User", true, loader).getConstructor().newInstance()).getAsInt();
    }

    /** Tries in each frame on the way out, so with a little more room each time. */
    static int fromTheBottom(ClassLoader loader) throws Exception {
        try {
            return fromTheBottom(loader);
        } catch (StackOverflowError e) {
            overflows++;
            return loader.loadClass(PREFIX + "Square").getMethods().length + loader.loadClass(PREFIX + "User").getFields().length;
        }
    }

    public static void main(String[] args) throws Exception {
        for (String simple : new String[] {"Sided", "Shape", "Square", "User"}) {
            try (InputStream in = Sided.class.getResourceAsStream("StackOverflowInLoading$" + simple + ".class")) {
                files.put(PREFIX + simple, in.readAllBytes());
            }
        }
        System.out.println(use(new StackOverflowInLoading()) + " " + Square.class.getMethods().length);
        Thread small = new Thread(null, () -> {
            try {
                for (int i = 0; i < 3; i++) {
                    ClassLoader loader = new StackOverflowInLoading();
                    overflows = 0;
                    System.out.println(fromTheBottom(loader) + " " + (overflows > 1) + " " + use(loader));
                }
            } catch (Exception e) {
                System.out.println(e);
            }
        }, "small", 200_000);
        small.start();
        small.join();
    }
}
