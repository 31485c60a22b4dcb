// java.lang.reflect.Array creates, reads and writes arrays, widening but never narrowing.
package reflection;

import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class ArrayAccess {
    public static void main(String[] args) {
        Class<?>[] types = {boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, Number.class};
        Object[] values = {true, (byte) -1, 'c', (short) -2, 3, 4L, 5f, 6d, null};
        for (Class<?> type : types) {
            Object array = Array.newInstance(type, 2);
            List<Object> results = new ArrayList<>();
            for (Object value : values) {
                try {
                    Array.set(array, 1, value);
                    results.add(Array.get(array, 1));
                } catch (IllegalArgumentException | NullPointerException e) {
                    results.add("-");
                }
            }
            show(array.getClass().getName(), Array.getLength(array), results);
        }
        while (rounds(100)) {
            long[] longs = new long[2];
            Array.setChar(longs, 0, '\uffff');
            show("typed", Array.getLong(longs, 0), Array.getDouble(longs, 0), Array.getInt(new byte[] {-3}, 0));
            show("dimensions", Array.newInstance(int[].class, 2, 1), Arrays.copyOf(new Object[] {"a"}, 2, String[].class).getClass());
            thrown("narrowing", () -> Array.getInt(longs, 0));
            thrown("bounds", () -> Array.get(longs, 2));
            thrown("not an array", () -> Array.getLength("text"));
            thrown("null", () -> Array.getLength(null));
            thrown("negative", () -> Array.newInstance(int.class, -1));
            thrown("void", () -> Array.newInstance(void.class, 1));
            thrown("too many dimensions", () -> Array.newInstance(int.class, new int[256]));
        }
    }
}
