package loops;

import java.nio.charset.StandardCharsets;
import support.Checksum;
import support.Data;
import support.Scale;

/** Counts two letters in a strand of DNA, through String.charAt. */
public class GcContent {
    static int count(String strand, int from) {
        int count = 0;
        for (int i = from; i < strand.length(); i++) {
            char base = strand.charAt(i);
            if (base == 'G' || base == 'C') {
                count++;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 50_000, 110_000_000), passes = Scale.of(args, 2_000, 2);
        Data data = new Data(1);
        String strand = new String(data.text(n, "ACGT"), StandardCharsets.ISO_8859_1);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            sum.add(count(strand, pass % 100));
        }
        sum.print();
    }
}
