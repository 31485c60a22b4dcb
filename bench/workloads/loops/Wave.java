package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Moves a wave along a string. The loops are in main, so only on-stack replacement can compile them. */
public class Wave {
    public static void main(String[] args) {
        int n = Scale.size(args, 5_000, 7_000_000), passes = Scale.of(args, 74_000, 57);
        Data data = new Data(1);
        double[] before = data.doubles(n), now = before.clone(), next = before.clone();
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            for (int i = 1; i < n - 1; i++) {
                next[i] = 2 * now[i] - before[i] + 0.25 * (now[i - 1] - 2 * now[i] + now[i + 1]);
            }
            double[] oldest = before;
            before = now;
            now = next;
            next = oldest;
            sum.add(now[n / 2]);
        }
        sum.addAll(now);
        sum.print();
    }
}
