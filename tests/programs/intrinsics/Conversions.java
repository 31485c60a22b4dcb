// Strings that are converted to and from large arrays show nothing of what the memory held before.
// @flags -Xmx32m
package intrinsics;

import static java.nio.charset.StandardCharsets.*;

import java.util.Arrays;

public class Conversions {
    static Object litter;

    static int convert(String text) {
        char[] chars = text.toCharArray();
        int hash = Arrays.hashCode(chars) ^ new String(chars).hashCode();
        return 31 * hash + Arrays.hashCode(text.getBytes(UTF_8)) ^ Arrays.hashCode(text.getBytes(ISO_8859_1));
    }

    public static void main(String[] args) {
        for (String unit : new String[] {"plain", "caf\u00e9", "a\u0416b", "\ud83d\ude00 \ud83d"}) {
            int sum = 0;
            for (int round = 0; round < 100; round++) {
                long[] dirt = new long[round % 25 == 23 ? 1_000_000 : 1];
                Arrays.fill(dirt, -1);
                litter = dirt;
                sum = 31 * sum + convert(unit.repeat(round % 25 == 24 ? 12_000 + round : round));
            }
            System.out.println(sum);
        }
    }
}
