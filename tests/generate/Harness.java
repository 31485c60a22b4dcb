// What every generated program starts with: the types that its methods work on, and the loop that calls them.

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

class Node implements Cloneable {
    int i, j;
    long l;
    float f;
    double d;
    byte b;
    short s;
    char c;
    boolean z;
    volatile int v;
    Node next;
    Object o;

    Node(int i) { this(i, Case.sn); }
    Node(int i, Node next) { this.i = i; this.next = next; }
    Node(long l, double d) { this.l = l; this.d = d; next = this; }

    int get() { return i; }
    Node with(int x) { return new Node(i + x, this); }
    synchronized int add(int x) { return j += x; }
    synchronized int share(int x) { j++; return x / (Case.skew & 1 ^ 1); }
    synchronized int take(int x) { j--; return Case.picky(x); }

    Node copy() {
        try {
            return (Node) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}

class Twig extends Node {
    Twig(int i, Node next) { super(i, next); }
    @Override int get() { return j - i; }
}

record Pair(int first, long second) {}

interface Shape {
    int area(int x);
    default int sides() { return 0; }
}

class Square implements Shape {
    final int side;
    Square(int side) { this.side = side; }
    public int area(int x) { return side * x; }
    public int sides() { return 4; }
}

final class Cube extends Square {
    Cube(int side) { super(side); }
    public int area(int x) { return 6 * super.area(x); }
}

class Counter implements Shape {
    int count;
    public int area(int x) { return count += x; }
}

class Slice implements Shape {
    public int area(int x) { return 360 / (x & 15); }
}

class Failure extends RuntimeException {
    final int code;
    Failure(int code) { super(null, null, false, false); this.code = code; }
}

class Guard implements AutoCloseable {
    final int x;
    Guard(int x) { this.x = x; }
    public void close() { Case.sj += Case.picky(x); }
}

/** More arguments of each kind than there are registers. */
interface Wide {
    double apply(int a, double b, long c, float d, Node e, byte f, double g, float h, Object i, char j, double k, long l, boolean m, float n,
        double o, short p, double q, int r, float s, long t, double u, int[] v);
}

class Summing implements Wide {
    public double apply(int a, double b, long c, float d, Node e, byte f, double g, float h, Object i, char j, double k, long l, boolean m, float n,
            double o, short p, double q, int r, float s, long t, double u, int[] v) {
        Case.mix(a + 3 * c + 5 * f + 7 * j + 11 * l + (m ? 13 : 0) + 17 * p + 19 * r + 23 * t + (e == i ? 29 : 0) + (v == Case.ints ? 31 : 0));
        for (double x : new double[] {b, d, g, h, k, n, o, q, s, u}) Case.mix(Case.bits(x));
        return e == null ? u : e.i + s;
    }
}

/** Passes its arguments on in another order, and needs some of them afterwards. */
record Shuffling(Wide next) implements Wide {
    public double apply(int a, double b, long c, float d, Node e, byte f, double g, float h, Object i, char j, double k, long l, boolean m, float n,
            double o, short p, double q, int r, float s, long t, double u, int[] v) {
        return next.apply(r, g, l, h, e, (byte) p, k, n, v, j, o, t, !m, s, q, f, u, a, d, c, b, v) + r + u + t;
    }
}

/** One generated method with its helpers. Its arguments are tame until it has been optimized, and then grow wild. */
abstract class Case {
    static final int LENGTH = 40, TAME = 70, ROUNDS = 170;
    static final int[] EDGES = {0, 1, -1, 31, 32, 255, -128, 65536, Integer.MAX_VALUE, Integer.MAX_VALUE - 1,
        Integer.MAX_VALUE - 9, Integer.MAX_VALUE - 20, Integer.MIN_VALUE, Integer.MIN_VALUE + 1, Integer.MIN_VALUE + 11};
    static final double[] REALS = {0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, -1e300, 3e9, -1e19, Double.MIN_VALUE};

    static int round, si, sj;
    /** Zero while the arguments are tame. */
    static int skew;
    static volatile int sv;
    static long sl, sum, random;
    static double sd;
    static Node sn;
    static Object so;
    static Case self;
    static int[] ints, others;
    static long[] longs;
    static double[] doubles;
    static float[] floats;
    static byte[] bytes;
    static short[] shorts;
    static char[] chars;
    static boolean[] flags;
    static Node[] nodes;
    static Object[] objects;
    static final int[] TABLE = new int[LENGTH];
    static final Object FIXED = new Square(5);
    static final IntUnaryOperator PLUS_SEVEN = adder(7);
    static final Failure STOCK = new Failure(99);
    static final Shape[] SHAPES = {new Slice(), new Square(3), x -> picky(x >> 2), new Cube(2)};
    static final Wide[] WIDE = {new Summing(), new Shuffling(new Summing()), new Shuffling(new Shuffling(new Summing())),
        (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v) -> m ? b - u + s : f + j + p + r + t};
    static final VarHandle I;

    static {
        try {
            I = MethodHandles.lookup().findVarHandle(Node.class, "i", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    abstract long run(int a, int b, int c, long l, double d, int[] p, int[] q, Node n, Node m, Shape s, Object o);

    static IntUnaryOperator adder(int k) { return x -> x + k; }
    static int fail(int code) { throw new Failure(code); }
    static int picky(int x) { return (x & 3) == 2 ? fail(x) : x + 1; }

    /** Throws through frames that recursion keeps from being inlined. */
    static int descend(int depth, int x) {
        try {
            return depth == 0 ? picky(x) : descend(depth - 1, x) + depth;
        } finally {
            sj += depth;
        }
    }

    static void mix(long x) { sum = (sum ^ x) * 0x9e3779b97f4a7c15L + (sum >>> 29); }
    static long bits(double x) { return Double.doubleToLongBits(x); }

    static long digest(Object o) {
        if (o instanceof Node n) {
            return n.i + 3L * n.j + 5 * n.l + bits(n.f) + 7 * bits(n.d) + 11 * n.b + 13 * n.s + 17 * n.c + (n.z ? 19 : 0) + 23 * n.v
                + (n.next == null ? 29 : n.next == n ? 31 : n.next.i) + (n.o == null ? 37 : 0) + (Thread.holdsLock(n) ? 41 : 0);
        }
        if (o instanceof int[] array) {
            return Arrays.hashCode(array);
        }
        return o == null ? 1 : o instanceof Integer i ? i : o instanceof Shape s ? s.sides() : 2;
    }

    static int code(RuntimeException e) {
        return e instanceof Failure f ? f.code : e.getClass().getName().length();
    }

    static int next(int bound) {
        random = random * 6364136223846793005L + 1442695040888963407L;
        return (int) (random >>> 33) % bound;
    }

    static boolean wild(int odds) { return round >= TAME && next(odds) == 0; }
    static int anInt() { return wild(4) ? EDGES[next(EDGES.length)] : wild(4) ? next(1 << 30) * 7 : 1 + next(20); }
    static int aLength() { return wild(8) ? next(LENGTH) : LENGTH; }
    static int[] anArray() { return wild(16) ? null : wild(3) ? others : wild(8) ? new int[next(30)] : ints; }
    static Node aNode() { return wild(16) ? null : wild(5) ? new Twig(anInt(), sn) : nodes[next(4)]; }

    static Shape aShape() {
        return wild(6) ? new Cube(3) : wild(6) ? new Counter() : wild(9) ? new Slice() : wild(9) ? x -> -x : wild(16) ? null : new Square(anInt());
    }

    static Object anObject() { return wild(6) ? aShape() : wild(6) ? anArray() : wild(6) ? (Object) anInt() : aNode(); }

    static void fill() {
        ints = new int[aLength()];
        others = new int[aLength()];
        longs = new long[aLength()];
        doubles = new double[LENGTH];
        floats = new float[LENGTH];
        bytes = new byte[LENGTH];
        shorts = new short[LENGTH];
        chars = new char[LENGTH];
        flags = new boolean[LENGTH];
        nodes = new Node[LENGTH];
        objects = wild(4) ? new Node[LENGTH] : new Object[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            int x = next(1 << 20) - (1 << 19);
            doubles[i] = floats[i] = x / 64f;
            chars[i] = (char) (shorts[i] = (short) x);
            flags[i] = (bytes[i] = (byte) x) > 0;
            objects[i] = nodes[i] = i < 6 ? new Node(x, nodes[0]) : nodes[i - 6];
            if (i < ints.length) ints[i] = x % LENGTH;
            if (i < others.length) others[i] = x;
            if (i < longs.length) longs[i] = random;
        }
        so = sn = nodes[0].next = nodes[1];
    }

    static void mixHeap() {
        for (int i = 0; i < LENGTH; i++) {
            mix(bits(doubles[i]) + bits(floats[i]) * 3 + bytes[i] * 5 + shorts[i] * 7 + chars[i] * 11 + (flags[i] ? 13 : 0));
            mix(digest(nodes[i]) + (objects[i] == nodes[i] ? 0 : digest(objects[i])));
        }
        mix(digest(ints) + 3 * digest(others) + 5 * digest(TABLE) + Arrays.hashCode(longs));
    }

    /** Prints a checksum of all that the method returns, throws and stores. It owes nothing to the cases before. */
    void check() {
        self = this;
        sd = sum = sl = sv = si = sj = 0;
        random = getClass().getName().hashCode();
        Arrays.fill(TABLE, 1);
        for (round = 0; round < ROUNDS; round++) {
            if (round % 17 == 0) fill();
            skew = wild(5) ? next(60) - 30 : wild(9) ? anInt() : 0;
            long l = wild(3) ? (long) anInt() << 32 | anInt() : anInt();
            double d = wild(4) ? REALS[next(REALS.length)] : next(100) / 8.0;
            try {
                mix(run(anInt(), anInt(), next(1000) - 500, l, d, anArray(), round % 2 == 0 ? others : anArray(), aNode(), aNode(), aShape(), anObject()));
            } catch (RuntimeException e) {
                mix(code(e));
                for (StackTraceElement frame : e.getStackTrace()) {
                    if (frame.getClassName().startsWith("Case")) mix(frame.getLineNumber());
                }
            }
            mix(si + 3L * sj + 5L * sv + sl + bits(sd) + digest(sn) + digest(so));
            if (round % 17 == 16) mixHeap();
        }
        System.out.println(getClass().getName() + " " + Long.toHexString(sum));
    }

    /** Makes the classes of a family that have one of the names, or all of them if the family is named or nothing is. */
    static List<Object> chosen(String family, int count, String[] names) throws ReflectiveOperationException {
        List<Object> chosen = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (names.length == 0 || List.of(names).contains(family) || List.of(names).contains(family + i)) {
                chosen.add(Class.forName(family + i).getDeclaredConstructor().newInstance());
            }
        }
        return chosen;
    }
}
