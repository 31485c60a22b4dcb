// An exception that its handler never reads need not be made, but the right handler must run, and one that is read must be whole.
package optimizer;

import static support.Rounds.*;

public class IgnoredExceptions {
    static final int[][] ROWS = {{1, 2}, null, {}};
    static final Object[] THINGS = {"ab", 1, null};

    static int sorted(int i) {
        try {
            return ROWS[i % 3][i & 1] + 10 / (i & 4) + ((String) THINGS[i / 3 % 3]).length() + new int[i % 7 - 1].length;
        } catch (NullPointerException e) {
            return -1;
        } catch (IndexOutOfBoundsException e) {
            return -2;
        } catch (ArithmeticException e) {
            return -e.getMessage().length();
        } catch (ClassCastException e) {
            return -4;
        } catch (RuntimeException e) {
            return -5;
        }
    }

    static String readLater(int i) {
        RuntimeException kept = null;
        try {
            i = ROWS[i % 3][i & 1];
        } catch (RuntimeException e) {
            kept = e;
        }
        return kept == null ? "none" : kept.getClass().getSimpleName();
    }

    static int finallyRuns(int i) {
        int steps = 0;
        try {
            try {
                steps += 12 / (i & 1);
            } finally {
                steps += 100;
            }
        } catch (ArithmeticException e) {
            steps += 1000;
        }
        return steps;
    }

    static int cell(int i) { return ROWS[i % 3][i & 1]; }

    static int cellOrZero(int i) {
        try {
            return cell(i);
        } catch (NullPointerException e) {
            return 0;
        }
    }

    static synchronized int lockedShare(int i) { return 12 / (i & 2); }

    static int fromCallees(int i) {
        try {
            return cellOrZero(i) + lockedShare(i);
        } catch (ArrayIndexOutOfBoundsException | ArithmeticException e) {
            return Thread.holdsLock(IgnoredExceptions.class) ? -2 : -1;
        }
    }

    public static void main(String[] args) {
        while (rounds(HOT / 10)) {
            StringBuilder all = new StringBuilder();
            for (int i = 0; i < 72; i++) {
                all.append(sorted(i)).append(' ').append(readLater(i)).append(' ').append(finallyRuns(i)).append(fromCallees(i));
            }
            show("results", all.toString());
        }
    }
}
