package support;

/**
 * Folds a workload's results into the one line that it prints. Doubles count by their bits, so a
 * single wrong rounding shows, and the line does not depend on how a JDK formats them.
 */
public final class Checksum {
    private long hash = 1;

    public void add(long value) {
        hash = (hash ^ value) * 0x100000001B3L;
        hash ^= hash >>> 29;
    }

    public void add(double value) {
        add(Double.doubleToLongBits(value));
    }

    /** A long array is sampled, so that the checksum costs little beside the loop that filled it. */
    private static int step(int length) {
        return length >> 16 | 1;
    }

    public void addAll(boolean[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i] ? 1 : 0);
        }
    }

    public void addAll(byte[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(char[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(short[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(int[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(long[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(float[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void addAll(double[] values) {
        for (int i = 0, step = step(values.length); i < values.length; i += step) {
            add(values[i]);
        }
    }

    public void print() {
        System.out.println(toString());
    }

    @Override
    public String toString() {
        return Long.toHexString(hash);
    }
}
