package support;

/**
 * Random input for the array loops. A long array repeats its start, so that making it costs little
 * beside the loop that reads it. Each range leaves out its upper end.
 */
public final class Data {
    /** Longer than any pattern that a branch predictor learns, and prime so that rows differ. */
    private static final int PERIOD = 65_537;

    private final Rng rng;

    public Data(int seed) {
        rng = new Rng(seed);
    }

    private static <T> T repeat(T array, int length) {
        for (int at = PERIOD; at < length; at += PERIOD) {
            System.arraycopy(array, 0, array, at, Math.min(PERIOD, length - at));
        }
        return array;
    }

    public byte[] bytes(int length, int low, int high) {
        byte[] values = new byte[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = (byte) (low + rng.nextInt(high - low));
        }
        return repeat(values, length);
    }

    public short[] shorts(int length, int low, int high) {
        short[] values = new short[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = (short) (low + rng.nextInt(high - low));
        }
        return repeat(values, length);
    }

    public int[] ints(int length, int low, int high) {
        int[] values = new int[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = low + rng.nextInt(high - low);
        }
        return repeat(values, length);
    }

    /** Returns numbers of up to that many bits. */
    public long[] longs(int length, int bits) {
        long[] values = new long[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = rng.nextLong() >>> 64 - bits;
        }
        return repeat(values, length);
    }

    public float[] floats(int length, double low, double high) {
        float[] values = new float[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = (float) (low + (high - low) * rng.nextDouble());
        }
        return repeat(values, length);
    }

    /** Returns numbers from 0 to 1. */
    public double[] doubles(int length) {
        double[] values = new double[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            values[i] = rng.nextDouble();
        }
        return repeat(values, length);
    }

    /** Returns ASCII text in which each character of the alphabet is as likely as any other. */
    public byte[] text(int length, String alphabet) {
        byte[] text = new byte[length];
        for (int i = 0; i < length && i < PERIOD; i++) {
            text[i] = (byte) alphabet.charAt(rng.nextInt(alphabet.length()));
        }
        return repeat(text, length);
    }

    /** Returns words and spaces, in lines of 20 to 140 characters. */
    public byte[] prose(int length) {
        byte[] text = text(length, "eeeeettttaaaooiinnsshhrrdlcumwfgypbvk       ,.TAI12");
        for (int i = 80; i < length; i += 20 + rng.nextInt(120)) {
            text[i] = '\n';
        }
        return text;
    }

    public int[][] intMatrix(int rows, int columns, int low, int high) {
        int[] pool = ints(PERIOD + columns, low, high);
        return cut(pool, new int[rows][columns], columns);
    }

    public double[][] doubleMatrix(int rows, int columns) {
        return cut(doubles(PERIOD + columns), new double[rows][columns], columns);
    }

    private static <T> T[] cut(T pool, T[] rows, int columns) {
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(pool, (int) ((long) i * columns % PERIOD), rows[i], 0, columns);
        }
        return rows;
    }
}
