package loops;

import java.nio.charset.StandardCharsets;
import support.Checksum;
import support.Data;
import support.Scale;

/** Finds where two versions of a document first differ: a while loop over two char arrays. */
public class CommonPrefix {
    static int commonPrefix(char[] a, char[] b) {
        int limit = Math.min(a.length, b.length), i = 0;
        while (i < limit && a[i] == b[i]) {
            i++;
        }
        return i;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 8_000, 40_000_000), passes = Scale.of(args, 430_000, 75);
        Data data = new Data(1);
        char[] saved = new String(data.prose(n), StandardCharsets.ISO_8859_1).toCharArray(), edited = saved.clone();
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            int place = (int) (pass * 2_654_435_761L % n);
            edited[place] = '#';
            sum.add(commonPrefix(saved, edited));
            edited[place] = saved[place];
        }
        sum.print();
    }
}
