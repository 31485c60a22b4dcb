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

    public void print() {
        System.out.println(Long.toHexString(hash));
    }
}
