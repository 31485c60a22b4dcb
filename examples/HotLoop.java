/**
 * Runs one loop in rounds, each twice as long as the last, and prints the speed of each. The first
 * rounds are interpreted. Once the loop is hot it is compiled, and the speed jumps. Run it with
 * -XX:+PrintCompilation to see the compilation between the rounds, or with -Xint to see no jump.
 */
public class HotLoop {
    static final int ROUNDS = 18;

    /** Advances a xorshift random number generator. */
    static long shuffle(long x, int steps) {
        for (int i = 0; i < steps; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }

    public static void main(String[] args) {
        long state = System.nanoTime() | 1;
        for (int round = 1, steps = 250; round <= ROUNDS; round++, steps *= 2) {
            long start = System.nanoTime();
            state = shuffle(state, steps);
            report(round, steps, System.nanoTime() - start);
        }
        System.out.println("final state ".concat(Long.toHexString(state)));
    }

    // Neither printf nor +: they would heat up library code, whose compilations would bury the loop's.
    static void report(int round, int steps, long nanos) {
        System.out.println(new StringBuilder("round ").append(round < 10 ? " " : "").append(round).append(": ")
            .append(steps * 1000L / Math.max(nanos, 1)).append(" million steps a second"));
    }
}
