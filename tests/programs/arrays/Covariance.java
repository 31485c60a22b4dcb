// aastore checks the value against the array's own element type, after the null and bounds checks.
package arrays;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class Covariance {
    static String store(Object[] array, int index, Object value) {
        try {
            array[index] = value;
            return "stored";
        } catch (ArrayStoreException e) {
            return e.getMessage();
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }

    public static void main(String[] args) {
        Object[][] arrays = {
            new Object[1], new String[1], new Number[1], new Comparable<?>[1], new Cloneable[1],
            new Object[1][], new CharSequence[1][], new int[1][],
        };
        Object[] values = {null, "text", 1, new Object(), new int[0], new long[0], new String[0], new int[0][]};
        while (rounds(50)) {
            for (Object[] array : arrays) {
                String[] results = new String[values.length];
                for (int i = 0; i < values.length; i++) {
                    results[i] = store(array, 0, values[i]);
                }
                show(array.getClass().getName(), (Object[]) results);
            }
            show("order of checks", store(null, 5, 1), store(new String[1], 5, 1));
        }
    }
}
