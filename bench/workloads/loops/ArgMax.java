package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds the place of the best float score. */
public class ArgMax {
    static int best(float[] scores) {
        int best = 0;
        for (int i = 1; i < scores.length; i++) {
            if (scores[i] > scores[best]) {
                best = i;
            }
        }
        return best;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 10_000, 40_000_000), passes = Scale.of(args, 120_000, 37);
        Data data = new Data(1);
        float[] scores = data.floats(n, 0, 1);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            int best = best(scores);
            scores[best] -= 1;
            sum.add(best);
        }
        sum.print();
    }
}
