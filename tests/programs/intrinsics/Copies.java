// Copies of typed arrays and of strings' characters, at every short length, and with every kind of bad argument.
package intrinsics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Rounds.*;

import java.util.Arrays;

public class Copies {
    static int sum(Object[] copy) {
        return Arrays.hashCode(copy) + copy.getClass().getName().hashCode();
    }

    static int copies(Object[] original) {
        int sum = 0;
        for (int length = 0; length < original.length + 4; length++) {
            int from = length % (original.length + 1);
            sum = 31 * sum + sum(Arrays.copyOf(original, length)) + sum(Arrays.copyOfRange(original, from, from + length));
        }
        return sum;
    }

    static int encodings(int length) {
        int sum = 0;
        for (String odd : new String[] {"\u00ff", "\u0100", "\ud7ff", "\ue000", "\ud800", "\udfff", "\ud83d\ude00"}) {
            for (int at : new int[] {0, length / 2, length}) {
                String text = "x".repeat(at) + odd + "\u00e9".repeat(length - at);
                sum = 31 * sum + Arrays.hashCode(text.getBytes(ISO_8859_1)) + Arrays.hashCode(text.toCharArray());
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        String[] words = new String[70];
        Arrays.setAll(words, Integer::toString);
        while (rounds(2)) {
            show("copies", copies(words), copies(new Integer[0]), copies(new Object[] {1, null, "a"}), copies(new Number[] {1, 2.5}));
            for (int length = 0; length < 70; length++) show("encodings", length, encodings(length));
        }
        while (rounds(50)) {
            for (int from : new int[] {-1, 0, 70, 71}) {
                for (int to : new int[] {Integer.MIN_VALUE, -1, 69, 72}) {
                    thrown("range", () -> Arrays.copyOfRange(words, from, to));
                }
            }
            thrown("negative", () -> Arrays.copyOf(words, -1));
            thrown("null", () -> Arrays.copyOf((String[]) null, 0));
            thrown("the copy's class", () -> Arrays.copyOf((Object[]) words, 1)[0] = 1);
        }
    }
}
