// Every way for System.arraycopy to fail, the order of its checks, and what it copies before failing.
package arrays;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class CopyFailures {
    static void copy(String label, Object from, int fromIndex, Object to, int toIndex, int length) {
        try {
            System.arraycopy(from, fromIndex, to, toIndex, length);
            show(label, "copied", to);
        } catch (NullPointerException e) {
            show(label, e.getClass().getName());
        } catch (RuntimeException e) {
            show(label, e.getClass().getName(), e.getMessage(), to);
        }
    }

    public static void main(String[] args) {
        int[] ints = {1, 2, 3};
        Object[] mixed = {"a", null, 3, "d"};
        while (rounds(100)) {
            copy("null source", null, 0, ints, 0, 0);
            copy("null destination", ints, -1, null, 0, 0);
            copy("source not an array", "text", 0, ints, 0, 0);
            copy("destination not an array", ints, 0, "text", 0, 0);
            copy("int to long", ints, 0, new long[3], 0, 0);
            copy("byte to boolean", new byte[1], 0, new boolean[1], 0, 1);
            copy("int to Object", ints, 0, new Object[3], 0, 1);
            copy("Object to int", mixed, 0, ints, 0, 1);
            copy("types before bounds", ints, -1, new float[3], 0, 9);
            copy("negative source index", ints, -1, new int[3], 0, 1);
            copy("negative destination index", mixed, 0, new Object[3], -1, 1);
            copy("negative length", ints, 0, new int[3], 0, -1);
            copy("past the source", ints, 2, new int[9], 0, 2);
            copy("past the destination", mixed, 0, new Object[2], 1, 2);
            copy("sum overflows", ints, 1, new int[3], 1, Integer.MAX_VALUE);
            copy("empty at the end", ints, 3, new int[3], 3, 0);
            copy("empty past the end", ints, 4, new int[3], 0, 0);
            copy("elements all fit", mixed, 0, new String[2], 0, 2);
            copy("third element does not fit", mixed, 0, new String[4], 0, 4);
            copy("unrelated classes", new Integer[] {null, 1}, 0, new String[] {"x", "y"}, 0, 2);
            copy("to a supertype", new String[] {"x"}, 0, new CharSequence[1], 0, 1);
        }
    }
}
