import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * The superclass of each generated class, and the main class that runs a file of them.
 * It prints a line for each, with a checksum of all that its calls return, throw and store.
 */
public abstract class Subject implements IntUnaryOperator {
    /** The calls before TAME have ordinary arguments, so that the optimizer speculates. */
    static final int CALLS = 64, TAME = 40;

    public boolean z;
    public byte b;
    public char c;
    public short s;
    public int i;
    public long j;
    public float f;
    public double d;
    public Object o;

    public static boolean[] zs;
    public static byte[] bs;
    public static char[] cs;
    public static short[] ss;
    public static int[] is, is2;
    public static long[] js;
    public static float[] fs;
    public static double[] ds;
    public static Object[] os;
    public static int[][] ms;
    /** Takes the checksums of methods that have no other way to return them. */
    public static long trace;
    public static final RuntimeException READY = new IllegalStateException();

    /** The initializer of a generated class leaves an instance here. */
    public static Subject started;

    public abstract long run(int call, int i, long j, float f, double d, Object o);

    public int applyAsInt(int x) { return x * 3 + s++; }

    public static int digest(Object o) {
        if (o == null) return 1;
        if (o instanceof Subject s) return s.i + s.b + s.c + s.s + (s.z ? 7 : 0) + Long.hashCode(s.j) + Float.floatToIntBits(s.f) + Double.hashCode(s.d);
        if (o instanceof int[] a) return a.length == 0 ? 2 : a.length + a[0] + a[a.length - 1];
        if (o instanceof Object[] a) return 3 + a.length;
        if (o instanceof Integer || o instanceof Long) return o.hashCode();
        return o.getClass().getName().hashCode();
    }

    private static final long[] EDGES = {
        0, 1, -1, 2, 31, 32, 63, 64, 127, -128, 255, 32767, -32768, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE,
        Integer.MAX_VALUE - 1, Integer.MIN_VALUE + 1, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE,
    };
    private static final double[] REAL_EDGES = {
        0.0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Double.MIN_VALUE, Float.MIN_VALUE, Float.MAX_VALUE, 0x1p31, -0x1p31, 0x1p63, 0.5, -1.5,
    };
    private static long state;
    private static boolean wild;

    private static int draw(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    private static long whole() {
        return !wild ? draw(120) - 20 : draw(2) == 0 ? EDGES[draw(EDGES.length)] : state ^ state >> 29;
    }

    private static double real() {
        return wild && draw(3) == 0 ? REAL_EDGES[draw(REAL_EDGES.length)] : whole() / 4.0;
    }

    private static int length(int usual) { return wild && draw(4) == 0 ? draw(usual) : usual; }

    private static void makeArrays() {
        int n = 20 + draw(64);
        zs = new boolean[length(n)];
        bs = new byte[length(n)];
        cs = new char[length(n)];
        ss = new short[length(n)];
        is = new int[length(n)];
        is2 = wild && draw(2) == 0 ? is : new int[n];
        js = new long[length(n)];
        fs = new float[length(n)];
        ds = new double[length(n)];
        os = wild && draw(4) == 0 ? new Subject[n] : new Object[length(n)];
        ms = new int[][] {is, is2, is, is2, is2, is2, is, wild ? null : is};
        for (int k = 0; k < n; k++) {
            long x = whole();
            double y = real();
            if (k < zs.length) zs[k] = (x & 4) == 0;
            if (k < bs.length) bs[k] = (byte) x;
            if (k < cs.length) cs[k] = (char) (x + k);
            if (k < ss.length) ss[k] = (short) (x - k);
            if (k < is.length) is[k] = (int) x;
            if (k < is2.length) is2[k] = (int) y;
            if (k < js.length) js[k] = x;
            if (k < fs.length) fs[k] = (float) y;
            if (k < ds.length) ds[k] = y;
        }
    }

    private static long digestArrays(long h) {
        for (boolean x : zs) h = h * 31 + (x ? 1 : 0);
        for (byte x : bs) h = h * 31 + x;
        for (char x : cs) h = h * 31 + x;
        for (short x : ss) h = h * 31 + x;
        for (int x : is) h = h * 31 + x;
        for (int x : is2) h = h * 31 + x;
        for (long x : js) h = h * 31 + x;
        for (float x : fs) h = h * 31 + Float.floatToIntBits(x);
        for (double x : ds) h = h * 31 + Double.hashCode(x);
        for (Object x : os) h = h * 31 + (x == null ? 0 : digest(x));
        return h;
    }

    private static long call(Subject subject, int call) {
        Object o = !wild || draw(2) == 0 ? subject : draw(2) == 0 ? null : draw(2) == 0 ? is : (Object) draw(300);
        try {
            return subject.run(call, (int) whole(), whole(), (float) real(), real(), o);
        } catch (RuntimeException e) {
            return digest(e);
        }
    }

    private static long check(Subject subject) {
        long h = trace = 0;
        for (int call = 0; call < CALLS; call++) {
            wild = call >= TAME;
            if (call == 0 || wild && call % 8 == 0) makeArrays();
            h = (h ^ h >>> 29) * 31 + call(subject, call);
            h = h * 31 + digest(subject) + digest(subject.o) + trace;
            if (call % 4 == 3) h = digestArrays(h);
        }
        return Thread.holdsLock(subject) ? ~h : h;
    }

    private static final class Loader extends ClassLoader {
        final Map<String, byte[]> files = new HashMap<>();

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file = files.remove(name);
            if (file == null) throw new ClassNotFoundException(name);
            return defineClass(name, file, 0, file.length);
        }

        String read(DataInputStream in) throws Exception {
            String name = in.readUTF();
            byte[] file = new byte[in.readInt()];
            in.readFully(file);
            files.put(name, file);
            return name;
        }
    }

    public static void main(String[] args) throws Exception {
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])));
        Loader loader = null;
        for (int k = 0, count = in.readInt(); k < count; k++) {
            if (k % 50 == 0) loader = new Loader(); // so that the classes of the last can be unloaded
            String name = loader.read(in), result;
            loader.read(in); // its subclass
            state = name.hashCode();
            try {
                Class.forName(name, true, loader);
                result = Long.toHexString(check(started));
            } catch (LinkageError e) {
                result = e.getClass().getName();
                System.err.println(e);
            }
            System.out.println(name + " " + result);
        }
    }
}
