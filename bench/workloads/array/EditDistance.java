package array;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Aligns DNA strands by Levenshtein distance: dynamic programming over byte and int arrays. */
public class EditDistance {
    static final byte[] BASES = {'A', 'C', 'G', 'T'};

    static byte[] strand(Rng rng) {
        byte[] strand = new byte[250 + rng.nextInt(100)];
        for (int i = 0; i < strand.length; i++) {
            strand[i] = BASES[rng.nextInt(BASES.length)];
        }
        return strand;
    }

    static int distance(byte[] a, byte[] b) {
        int[] previous = new int[b.length + 1], current = new int[b.length + 1];
        for (int j = 0; j <= b.length; j++) {
            previous[j] = j;
        }
        for (int i = 1; i <= a.length; i++) {
            current[0] = i;
            for (int j = 1; j <= b.length; j++) {
                int substitute = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                current[j] = Math.min(substitute, Math.min(previous[j], current[j - 1]) + 1);
            }
            int[] done = current;
            current = previous;
            previous = done;
        }
        return previous[b.length];
    }

    public static void main(String[] args) {
        int pairs = Scale.of(args, 5100);
        Rng rng = new Rng(4);
        Checksum sum = new Checksum();
        for (int i = 0; i < pairs; i++) {
            sum.add(distance(strand(rng), strand(rng)));
        }
        sum.print();
    }
}
