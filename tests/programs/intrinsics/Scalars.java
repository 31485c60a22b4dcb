// The methods of Math, Integer and Long that the optimizer replaces with an instruction or two, on edge values.
package intrinsics;

import static support.Edges.*;
import static support.Rounds.*;

import java.lang.invoke.*;
import java.util.Objects;
import java.util.stream.DoubleStream;

public class Scalars {
    static long ofDoubles(double x, double y) {
        long sum = 0;
        for (double result : new double[] {
            Math.min(x, y), Math.max(x, y), StrictMath.max(y, x), Math.rint(x * 2.5), Math.fma(x, y, -0.3), Math.fma(0.1, x, y),
            Math.signum(x), Math.copySign(3, x == x ? x : 1), Math.round(x),
        }) sum = sum * 31 + Double.doubleToLongBits(result) / 7;
        return sum;
    }

    static long ofFloats(float x, float y) {
        long sum = 0;
        for (float result : new float[] {Math.min(x, y), Math.max(x, y), Math.abs(x), Math.signum(x), Math.fma(x, y, -0.3f), Math.fma(0.1f, x, y), Math.round(x)}) {
            sum = sum * 31 + Float.floatToIntBits(result);
        }
        return sum;
    }

    /** Finds a method of two longs, or before the JDK that has it, one that stands in. */
    static MethodHandle newer(Class<?> owner, String name) {
        try {
            return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(long.class, long.class, long.class));
        } catch (ReflectiveOperationException e) {
            return newer(Long.class, "sum");
        }
    }

    static final MethodHandle COMPRESS = newer(Long.class, "compress"), EXPAND = newer(Long.class, "expand");
    static final MethodHandle HIGH = newer(Math.class, "unsignedMultiplyHigh");

    static long ofLongs(long x, long y) throws Throwable {
        long sum = 0;
        for (long result : new long[] {
            Math.min(x, y), Math.max(x, y), Math.abs(x), Math.abs((int) x), Long.reverseBytes(x), Long.reverse(x), Math.max(x, 1L << 40),
            Integer.reverseBytes((int) x), Integer.reverse((int) y), Math.multiplyHigh(x, y), Long.compareUnsigned(x, y),
            (long) COMPRESS.invokeExact(x, y), (long) EXPAND.invokeExact(x, y), (long) HIGH.invokeExact(x, y),
        }) sum = sum * 31 + result / 7;
        return sum;
    }

    /** Ties and their neighbours, up to where there are no more fractions, and the edges. */
    static final double[] TIES = DoubleStream.concat(
        DoubleStream.of(0.5, 1.5, 2.5, 0x1p22 + 0.5, 0x1p23 - 0.5, 0x1p31 - 0.5, 0x1p51 + 0.5, 0x1p52 - 0.5, 0x1p52 + 1, 0x1p63)
            .flatMap(x -> DoubleStream.of(x, Math.nextUp(x), Math.nextDown(x), Math.nextUp((float) x), Math.nextDown((float) x)))
            .flatMap(x -> DoubleStream.of(x, -x)),
        DoubleStream.of(DOUBLES)).toArray();

    /** The first two loops are vectorized. */
    static long roundAll(double[] all) {
        long[] longs = new long[all.length];
        int[] ints = new int[all.length];
        for (int i = 0; i < all.length; i++) longs[i] = Math.round(all[i]);
        for (int i = 0; i < all.length; i++) ints[i] = Math.round((float) all[i]);
        long sum = 0;
        for (int i = 0; i < all.length; i++) sum = (sum ^ Math.round(all[i])) * 33 + longs[i] + (sum >>> 7 ^ Math.round((float) all[i])) * 5 + ints[i];
        return sum;
    }

    static long product(long x, long y) { return Math.multiplyExact(x, y); }

    static int index(int i, int length) { return Objects.checkIndex(i, length); }

    public static void main(String[] args) throws Throwable {
        while (rounds(20)) {
            long doubles = 0, floats = 0, longs = 0;
            for (double x : DOUBLES) for (double y : DOUBLES) doubles = doubles * 33 + ofDoubles(x, y);
            for (float x : FLOATS) for (float y : FLOATS) floats = floats * 33 + ofFloats(x, y);
            for (long x : LONGS) for (long y : LONGS) longs = longs * 33 + ofLongs(x, y);
            show("sums", doubles, floats, longs);
        }
        while (rounds(200)) show("ties", roundAll(TIES));
        while (rounds(3 * HOT)) show("in range", product(-3, 1L << 40), index(4, 5));
        while (rounds(3)) {
            for (long x : LONGS) for (long y : LONGS) attempt(x + " * " + y, () -> product(x, y));
            for (int i : INTS) for (int length : INTS) attempt(i + " of " + length, () -> index(i, length));
        }
    }
}
