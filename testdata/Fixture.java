// What the tests of the embedding API call.
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

public class Fixture {
    public static final String CONSTANT = "fixed";
    public static int counter;
    public String label = "none";

    public static int add(int a, int b) { return a + b; }
    public static double mix(byte b, char c, long l, float f, double d, boolean negate) { return (negate ? -1 : 1) * (d + b + c + l + f); }
    public static int divide(int a, int b) { return a / b; }
    public static void count() { counter++; }
    public static Object same(Object o) { return o; }
    public static String typeOf(Object o) { return o == null ? "null" : o.getClass().getSimpleName(); }

    public static String pick(int x) { return "int"; }
    public static String pick(long x) { return "long"; }
    public static String pick(double x) { return "double"; }
    public static String pick(char x) { return "char"; }
    public static String pick(Object x) { return "Object"; }
    public static String pick(CharSequence x) { return "CharSequence"; }
    public static String pick(String x) { return "String"; }
    public static String pick(int[] x) { return "int[]"; }
    public static String pick(Runnable x) { return "Runnable"; }
    public static String pick(IntUnaryOperator x) { return "IntUnaryOperator"; }
    public static String pick(String x, Object... rest) { return "String and " + rest.length; }
    public static short narrow(short x) { return x; }

    public static void fill(ByteBuffer buffer) { while (buffer.hasRemaining()) buffer.put((byte) (buffer.position() + 200)); }
    public static Object kept;
    public static void keep(Object o) { kept = o; }
    public static void keep(int[] o) { kept = o; }
    public static void keep(List<?> o) { kept = o; }
    public static void keep(ByteBuffer o) { kept = o; }
    /** Returns a copy of Echo from a loader of its own, which can be unloaded. */
    public static Class<?> mortal() throws Exception {
        URL[] path = {Fixture.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(path, null).loadClass("Fixture$Echo");
    }
    public interface Echo {
        int get();
        static Class<?> classOf(Echo echo) { return echo.getClass(); }
    }
    public static byte[] large(int size) { return new byte[size]; }

    public static void fail() { throw new IllegalStateException("outer", new FileNotFoundException("inner")); }
    public static void failInCircle() {
        Exception a = new Exception("a");
        a.initCause(new Exception("b", a));
        throw new RuntimeException(a);
    }
    public static int recurse(int n) { return recurse(n + 1) + 1; }

    public static native int twice(int x);
    public native String greet(String name) throws IOException;
    public static int sumOfTwice(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += twice(i);
        return sum;
    }
    public static String attempt(Callable<Object> task) {
        try {
            return "returned " + task.call();
        } catch (Exception e) {
            return "caught " + e;
        }
    }
    public static Object locked(Object lock, Supplier<Object> task) { synchronized (lock) { return task.get(); } }
    public static Object onThread(Callable<Object> task) throws Exception {
        FutureTask<Object> future = new FutureTask<>(task);
        new Thread(future, "other").start();
        return future.get();
    }

    interface Shape {
        double area();
        String name(String prefix);
        default String describe() { return name("a ") + " of " + area(); }
    }
    public static String describe(Shape shape) { return shape.describe(); }

    static final ReentrantLock LOCK = new ReentrantLock();
    public static volatile boolean entered;
    static volatile boolean never;
    static long sink;

    public static void spin() { entered = true; for (long x = 1; ; ) sink = x = x * 31 + 7; }
    public static void spinLocked() { LOCK.lock(); try { spin(); } finally { LOCK.unlock(); } }
    public static synchronized void spinStubbornly() { while (true) try { spin(); } catch (Throwable t) { } }
    public static void sleep() throws Exception { entered = true; Thread.sleep(Long.MAX_VALUE); }
    public static void await() { entered = true; new Semaphore(0).acquireUninterruptibly(); }
    public static void accept() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) { entered = true; server.accept(); }
    }
    public static void read() throws Exception { entered = true; System.in.read(); }
    public static synchronized boolean isUnlocked() { return !LOCK.isLocked() && !Thread.currentThread().isInterrupted(); }

    public static void hook(String text) { Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(text))); }
    public static void exit(int status) { try { System.exit(status); } finally { System.out.print("finally"); } }

    public static void echo() throws Exception {
        System.out.print(new String(System.in.readAllBytes()).toUpperCase());
        System.err.print("error");
        new ProcessBuilder("echo", " child").inheritIO().start().waitFor();
        System.in.close();
        System.out.close();
        System.err.close();
    }

    static final List<Object> KEPT = new ArrayList<>();
    interface Task { void run() throws Exception; }

    static void start(Task task) {
        new Thread(() -> { try { task.run(); } catch (Exception e) { e.printStackTrace(); } }).start();
    }

    /** Leaves open, mapped, running or waiting one of each thing that a VM has to give back. */
    public static void litter(String folder) throws Exception {
        Path file = Files.write(Path.of(folder, "data"), new byte[8192]);
        FileChannel channel = FileChannel.open(file);
        Collections.addAll(KEPT, new FileInputStream(file.toFile()), channel, channel.map(FileChannel.MapMode.READ_ONLY, 0, 8192),
            ByteBuffer.allocateDirect(100), ByteBuffer.allocateDirect(1 << 20), Files.newDirectoryStream(Path.of(folder)));
        Path.of(folder).register(FileSystems.getDefault().newWatchService(), StandardWatchEventKinds.ENTRY_DELETE);
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        KEPT.add(server.accept());
        Selector selector = Selector.open();
        Pipe pipe = Pipe.open();
        Process child = new ProcessBuilder("cat").start();
        CyclicBarrier both = new CyclicBarrier(2);
        Object a = new Object(), b = new Object(), c = new Object();
        start(server::accept);
        start(() -> client.getInputStream().read());
        start(selector::select);
        start(() -> pipe.source().read(ByteBuffer.allocate(1)));
        start(() -> child.getInputStream().read());
        start(Fixture::sleep);
        start(Fixture::await);
        start(() -> { synchronized (c) { c.wait(); } });
        start(() -> { synchronized (a) { both.await(); synchronized (b) { } } });
        start(() -> { synchronized (b) { both.await(); synchronized (a) { } } });
        Thread.sleep(5);
        start(() -> { while (true) KEPT.set(KEPT.size() - 1, KEPT.get(KEPT.size() - 1)); });
        start(() -> { for (Object[] garbage = new Object[100]; ; ) garbage[(int) (sink++ & 63)] = new int[100]; });
        LockSupport.parkNanos(1000);
        System.gc();
    }

    public static void main(String[] args) {
        System.out.print(String.join("+", args));
        if (args[0].equals("spin")) spin();
        System.exit(args.length);
    }
}
