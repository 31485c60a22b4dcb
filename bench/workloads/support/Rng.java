package support;

/** A xorshift generator. Unlike java.util.Random it has no atomic update to drown a small loop in. */
public final class Rng {
    private long state;

    public Rng(int seed) {
        state = seed * 0x9E3779B97F4A7C15L | 1;
    }

    public long nextLong() {
        long x = state;
        x ^= x << 13;
        x ^= x >>> 7;
        x ^= x << 17;
        return state = x;
    }

    /** Returns a number from 0 up to, but not including, {@code bound}. */
    public int nextInt(int bound) {
        return (int) ((nextLong() >>> 32) * bound >>> 32);
    }

    /** Returns a number from 0 up to, but not including, 1. */
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    public double[] doubles(int length) {
        double[] values = new double[length];
        for (int i = 0; i < length; i++) {
            values[i] = nextDouble();
        }
        return values;
    }

    /** Returns {@code count} lower-case words of 2 to 9 letters. */
    public String[] words(int count) {
        String[] words = new String[count];
        for (int i = 0; i < count; i++) {
            char[] letters = new char[2 + nextInt(8)];
            for (int j = 0; j < letters.length; j++) {
                letters[j] = (char) ('a' + nextInt(26));
            }
            words[i] = new String(letters);
        }
        return words;
    }
}
