package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the longest line of a text: many short searches, each with an early exit. */
public class SplitLines {
    static int indexOf(byte[] text, int from, byte wanted) {
        for (int i = from; i < text.length; i++) {
            if (text[i] == wanted) {
                return i;
            }
        }
        return text.length;
    }

    static int longestLine(byte[] text) {
        int longest = 0;
        for (int start = 0; start < text.length; ) {
            int end = indexOf(text, start, (byte) '\n');
            longest = Math.max(longest, end - start);
            start = end + 1;
        }
        return longest;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 131_072, 160_000_000), passes = Scale.of(args, 10_000, 10);
        Data data = new Data(1);
        byte[] text = data.prose(n);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            text[pass % n] = ' ';
            sum.add(longestLine(text));
        }
        sum.print();
    }
}
