/**
 * Does the same work in every round and prints how fast it went. The first rounds are interpreted;
 * once {@link #collatzSteps} is hot it is compiled, and the speed jumps. Run it with
 * -XX:+PrintCompilation to see the compilation between the rounds, or with -Xint to see no jump.
 */
public class HotLoop {
    static final int ROUNDS = 16;

    /** Counts the steps that take n to 1, halving even numbers and taking odd ones to 3n + 1. */
    static int collatzSteps(long n) {
        int steps = 0;
        while (n != 1) {
            n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
            steps++;
        }
        return steps;
    }

    public static void main(String[] args) {
        // A round is short, so that several pass before the loop counts as hot.
        long start = args.length > 0 ? Long.parseLong(args[0]) : 837_799;
        for (int round = 1; round <= ROUNDS; round++) {
            long before = System.nanoTime();
            int steps = collatzSteps(start);
            report(round, steps, System.nanoTime() - before);
        }
    }

    static void report(int round, int steps, long nanos) {
        long millionsPerSecond = steps * 1000L / Math.max(nanos, 1);
        System.out.println("round " + round + "\t" + millionsPerSecond + " million steps/s");
    }
}
