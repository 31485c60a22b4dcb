// The VM locks a loader while it asks for a class, unless the loader is parallel capable.
package classes;

import java.util.concurrent.CyclicBarrier;
import support.BytesLoader;

public class ParallelLoaders {
    static final String OWN = "classes.ParallelLoaders$Own";

    public static class OwnFirst {}
    public static class OwnSecond {}

    static class Serial extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith(OWN)) System.out.println("serial loader is locked: " + Thread.holdsLock(this));
            return super.loadClass(name, resolve);
        }
    }

    static class Parallel extends ClassLoader {
        static { registerAsParallelCapable(); }

        final CyclicBarrier bothInside = new CyclicBarrier(2);
        volatile boolean locked;

        Parallel() { super(null); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (Thread.holdsLock(this)) locked = true;
            try {
                bothInside.await();
            } catch (Exception e) {
                throw new ClassNotFoundException(name, e);
            }
            byte[] bytes = BytesLoader.bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static Thread load(ClassLoader loader, String name, Class<?>[] results, int index) {
        Thread thread = new Thread(() -> {
            try {
                results[index] = Class.forName(name, true, loader);
            } catch (ClassNotFoundException e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Class.forName(OWN + "First", false, new Serial());

        Parallel loader = new Parallel();
        Class<?>[] results = new Class<?>[6];
        Thread[] threads = new Thread[results.length];
        for (int i = 0; i < threads.length; i++) threads[i] = load(loader, OWN + (i % 2 == 0 ? "First" : "Second"), results, i);
        for (Thread thread : threads) thread.join();
        System.out.println("parallel loader is locked: " + loader.locked);
        for (int i = 0; i < results.length; i++) {
            System.out.println(results[i].getName() + " " + (results[i] == results[i % 2]) + " " + (results[i].getClassLoader() == loader));
        }
    }
}
