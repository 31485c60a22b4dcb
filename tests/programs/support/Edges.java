// The values at which arithmetic, or the encoding of an instruction, changes its behaviour.
package support;

public final class Edges {
    public static final int[] INTS = {
        0, 1, -1, 2, 7, -7, 31, 32, 128, -129, 65535, 0x12345678,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1,
    };

    public static final long[] LONGS = {
        0, 1, -1, 7, -7, 64, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31, 0xffffffffL, 1L << 32,
        0x123456789abcdef1L, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1,
    };

    public static final float[] FLOATS = {
        0f, -0f, 1f, -1.5f, 0.1f, 3f, 16777216f, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN,
    };

    public static final double[] DOUBLES = {
        0d, -0d, 1d, -1.5, 0.1, 3d, 0x1p53, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };
}
