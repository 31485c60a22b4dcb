package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Counts the line breaks in a file's bytes. */
public class CountLines {
    static int lines(byte[] text) {
        int lines = 0;
        for (byte b : text) {
            if (b == '\n') {
                lines++;
            }
        }
        return lines;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 65_536, 160_000_000), passes = Scale.of(args, 19_000, 12);
        Data data = new Data(1);
        byte[] text = data.prose(n);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            text[pass % n] ^= 1;
            sum.add(lines(text));
        }
        sum.print();
    }
}
