// Prints values once, and checks that they stay the same while the code that computes them gets hot.
package support;

import java.util.ArrayList;
import java.util.Arrays;

/**
 * In {@code while (rounds(n)) show(...)} the first round prints its values, for comparison with
 * HotSpot's. Later rounds print nothing unless a value changes, which ends the program. Outside such
 * a loop every call prints. Only one thread may use this class at a time.
 */
public final class Rounds {
    /** Enough calls for a method to be compiled by default. */
    public static final int HOT = 2000;

    /** For rounds that are costly, such as those that throw. */
    public static final int WARM = 300;

    public interface Computation {
        Object run() throws Throwable;
    }

    public interface Effect {
        void run() throws Throwable;
    }

    private static final ArrayList<Object[]> firstRound = new ArrayList<>();
    private static int round, position;

    /** Starts the next round, and returns false after count of them. */
    public static boolean rounds(int count) {
        if (round > 1 && position != firstRound.size()) {
            fail(position + " lines instead of " + firstRound.size());
        }
        position = 0;
        if (round++ < count) {
            return true;
        }
        round = 0;
        firstRound.clear();
        return false;
    }

    /** Prints a line of values. They are compared with equals, and arrays by their elements. */
    public static void show(String label, Object... values) {
        if (round <= 1) {
            System.out.println(line(label, values));
            if (round == 1) {
                firstRound.add(values);
            }
        } else if (position == firstRound.size()) {
            fail("an extra line, " + line(label, values));
        } else if (!Arrays.deepEquals(values, firstRound.get(position++))) {
            fail(line(label, values) + ", but the first round had " + Arrays.deepToString(firstRound.get(position - 1)));
        }
    }

    /** Shows a result, or the exception with its message. A NullPointerException's message is left out. */
    public static void attempt(String label, Computation computation) {
        try {
            show(label, new Object[] {computation.run()});
        } catch (NullPointerException e) {
            show(label, e.getClass().getName());
        } catch (Throwable e) {
            show(label, e.getClass().getName(), e.getMessage());
        }
    }

    public static void attempt(String label, Effect effect) {
        attempt(label, () -> {
            effect.run();
            return "done";
        });
    }

    /** Shows only the class of what is thrown, for messages that each VM words in its own way. */
    public static void thrown(String label, Effect effect) {
        try {
            effect.run();
            show(label, "nothing thrown");
        } catch (Throwable e) {
            show(label, e.getClass().getName());
        }
    }

    private static String line(String label, Object[] values) {
        String list = Arrays.deepToString(values);
        return label + ": " + list.substring(1, list.length() - 1);
    }

    private static void fail(String what) {
        System.out.println("CHANGED in round " + round + ": " + what);
        Runtime.getRuntime().halt(99);
    }
}
