// The harness of the generated array loops.

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One generated array loop. It is optimized on tame data, and then meets every length around the vector
 * widths, first with separate arrays, then with aliased ones, and last with ends that are out of range.
 */
abstract class Loop {
    static final int TAME = 50, POOL = 4096;
    /** Tame elements are below 100. A marker is there for a search to find. */
    static final int MARKER = 120;
    static final String TYPES = "bscnlfdz";
    static final Class<?>[] CLASSES = {byte.class, short.class, char.class, int.class, long.class, float.class, double.class, boolean.class};
    static final int[] LONG_TRIPS = {79, 80, 81, 95, 96, 97, 127, 128, 129, 143, 191, 192, 193, 255, 256, 257, 287, 319, 383, 511, 512, 513, 575};
    static final long[] EDGES = {0, 0, 1, -1, 127, -128, 255, 256, 32767, -32768, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32,
        (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] REALS = {0.0, -0.0, 0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.5, -1.5, 2.5, 0x1p31,
        -0x1p31, 0x1p63, -1e300, Float.MAX_VALUE, Float.MIN_VALUE, Double.MIN_VALUE};

    /** Its subclasses have a number where another has a reference, so a load from the wrong one goes far astray. */
    abstract static class Source { abstract int at(int i); }
    static final class Stored extends Source {
        Stored inner = this;
        int[] cells = (int[]) POOLS[0][3];
        int at(int i) { return inner.inner.cells[i]; }
    }
    static final class Scaled extends Source {
        int factor = -16, base = -48;
        int at(int i) { return base + factor * i; }
    }
    static final class Costly extends Source {
        long seed = -64;
        int at(int i) { return Long.toString(seed + i).length(); }
    }

    enum Values { TAME, RANDOM, EDGES, MARKERS }

    /** The elements to copy from, by their values and their type. */
    static final Object[][] POOLS = new Object[Values.values().length][];
    static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(3 * POOL);

    static {
        Case.random = 1;
        for (Values values : Values.values()) {
            POOLS[values.ordinal()] = pools(values, values == Values.MARKERS ? 2 : 2 * POOL);
        }
    }

    /** Three arrays of each type that the loop uses, in the order of TYPES. */
    final Object[][] arrays = new Object[TYPES.length()][];
    /** Views of the byte arrays, and copies of the char arrays, if the types have a 'u' or a 't'. */
    final ByteBuffer[] buffers = new ByteBuffer[3];
    final String[] texts = new String[3];
    /** An object of a class that varies from call to call, and a row of such. */
    Source source;
    final Source[] sources = new Source[POOL];
    /** Where a loop may leave a value. */
    int last;

    private final String types;
    private final int reach, stride;
    /** Decides what the profile is like, and what the buffers are. */
    private int habit;

    /** With the counter at i, the loop's indices are from stride * (i - reach) up to stride * (i + reach + 1). */
    Loop(String types, int reach, int stride) {
        this.types = types;
        this.reach = reach;
        this.stride = stride;
    }

    /** The offset is within the reach, unless the call is meant to fail. */
    abstract long run(int from, int to, int offset, int x, long y, float u, double w);

    static int next(int bound) { return Case.next(bound); }
    static long bits(double x) { return Double.doubleToLongBits(x); }

    static long aLong(Values values) {
        return switch (values) {
            case TAME -> next(100);
            case RANDOM -> (long) next(1 << 30) << 34 ^ (long) next(1 << 30) << 4 ^ next(16);
            case EDGES -> EDGES[next(EDGES.length)];
            case MARKERS -> MARKER;
        };
    }

    static double aReal(Values values) {
        return values == Values.EDGES ? REALS[next(REALS.length)] : values == Values.RANDOM ? (next(1 << 30) - (1 << 29)) / 4099.0 : aLong(values);
    }

    static Object[] pools(Values values, int length) {
        byte[] b = new byte[length];
        short[] s = new short[length];
        char[] c = new char[length];
        int[] n = new int[length];
        long[] l = new long[length];
        float[] f = new float[length];
        double[] d = new double[length];
        boolean[] z = new boolean[length];
        for (int i = 0; i < length; i++) {
            n[i] = (int) (l[i] = aLong(values));
            b[i] = (byte) (c[i] = (char) (s[i] = (short) n[i]));
            f[i] = (float) (d[i] = aReal(values));
            z[i] = values == Values.MARKERS || values != Values.TAME && (n[i] & 1) == 1;
        }
        return new Object[] {b, s, c, n, l, f, d, z};
    }

    /** Twins are equal but for their markers, so that a comparison gets far. */
    private void fill(Values values, int length, boolean aliased, boolean failing) {
        for (int type = 0; type < arrays.length; type++) {
            if (types.indexOf(TYPES.charAt(type)) < 0) continue;
            Object[] three = arrays[type] = (Object[]) Array.newInstance(CLASSES[type].arrayType(), 3);
            boolean twins = next(3) == 0;
            for (int i = 0, start = 0; i < 3; i++) {
                int size = failing && next(3) == 0 ? next(length + 1) : length;
                start = twins && i > 0 ? start : next(POOL);
                three[i] = Array.newInstance(CLASSES[type], size);
                System.arraycopy(POOLS[values.ordinal()][type], start, three[i], 0, size);
                if (size > 0 && next(2) == 0) {
                    System.arraycopy(POOLS[Values.MARKERS.ordinal()][type], 0, three[i], next(4) == 0 ? size - 1 : next(size), 1);
                }
            }
            if (aliased) three[next(3)] = three[next(3)] = three[next(3)];
        }
    }

    private void makeViews(boolean direct, ByteOrder order) {
        for (int i = 0; i < 3; i++) {
            if (types.indexOf('t') >= 0) texts[i] = new String((char[]) arrays[2][i]);
            if (types.indexOf('u') < 0) continue;
            byte[] bytes = (byte[]) arrays[0][i];
            // Direct buffers over one array overlap, at a small distance.
            int start = i > 0 && bytes == arrays[0][0] ? next(9) : i * POOL;
            buffers[i] = (direct ? DIRECT.slice(start, bytes.length).put(0, bytes) : ByteBuffer.wrap(bytes)).order(order);
        }
    }

    /** It is mostly a Stored. The habit says how seldom it is not. */
    private Source anySource() {
        return next(new int[] {2, 8, 40, 1000}[habit / 7 % 4]) != 0 ? new Stored() : habit % 11 < 6 ? new Scaled() : new Costly();
    }

    private void call(int trips, Values values, boolean aliased, boolean failing) {
        int from = reach + (next(3) == 0 ? next(9) : 0), to = from + trips, offset = next(2 * reach + 1) - reach;
        fill(values, stride * (to + reach) + (next(4) == 0 ? next(9) : 0), aliased, failing);
        makeViews(habit % 3 == 0, habit % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        source = types.indexOf('o') < 0 ? null : anySource();
        switch (failing ? next(10) : -1) {
            case 0, 1 -> to += 1 + next(70) * next(2);
            case 2 -> from -= reach + 1 + next(9);
            case 3 -> offset = next(2) == 0 ? (int) aLong(Values.EDGES) : next(41) - 20;
            case 4 -> from = to + next(3);
            case 5 -> Arrays.stream(arrays).filter(three -> three != null).findFirst().orElseThrow()[next(3)] = null;
            default -> {}
        }
        try {
            Case.mix(run(from, to, offset, (int) aLong(values), aLong(values), (float) aReal(values), aReal(values)));
        } catch (RuntimeException e) {
            Case.mix(e instanceof ArrayIndexOutOfBoundsException ? String.valueOf(e.getMessage()).hashCode() : Case.code(e));
        }
        Case.mix(Arrays.deepHashCode(arrays) + 31L * last);
        for (ByteBuffer buffer : buffers) {
            if (buffer != null && buffer.isDirect()) {
                byte[] bytes = new byte[buffer.limit()];
                buffer.get(0, bytes);
                Case.mix(Arrays.hashCode(bytes));
            }
        }
    }

    private static Values anyValues() { return Values.values()[next(3)]; }
    private static int anyTrips() { return next(3) == 0 ? LONG_TRIPS[next(LONG_TRIPS.length)] : next(72); }

    /** Prints a checksum of all that the loop returns, throws and stores. */
    void check() {
        Case.sum = 0;
        Case.random = getClass().getName().hashCode();
        habit = next(420);
        if (types.indexOf('o') >= 0) Arrays.setAll(sources, i -> anySource());
        for (int round = 0; round < TAME; round++) {
            call(habit % 7 == 0 ? next(24) : 64 + next(100), habit % 4 == 0 ? anyValues() : Values.TAME, habit % 5 == 0 && next(2) == 0, false);
        }
        for (int trips = 0; trips < 72; trips++) call(trips, anyValues(), false, false);
        for (int trips : LONG_TRIPS) call(trips, anyValues(), false, false);
        for (int round = 0; round < 30; round++) call(anyTrips(), anyValues(), true, false);
        for (int round = 0; round < 40; round++) call(anyTrips(), anyValues(), next(4) == 0, next(2) == 0);
        System.out.println(getClass().getName() + " " + Long.toHexString(Case.sum));
    }
}
