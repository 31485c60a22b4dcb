// Arrays larger than a region or the young generation start as zeros, keep their contents and are freed.
// @flags -Xmx64m
package gc;

import static support.Rounds.show;

import java.util.Arrays;
import support.Garbage;

public class LargeArrays {
    public static void main(String[] args) {
        Object[] kept = new Object[600_000];
        for (int pass = 0; pass < 30; pass++) {
            long[] longs = new long[(1 << 15 + pass % 6) - 2 + pass % 4];
            long dirt = 0;
            for (int i = longs.length - 1; i >= 0; i -= 509) {
                dirt |= longs[i];
                longs[i] = ~i;
            }
            long[] copy = longs.clone();
            kept[pass * 20_000] = new int[] {pass};
            kept[kept.length - 1 - pass % 2] = copy;
            Garbage.churn(1);
            show("pass", pass, longs.length, dirt, copy[copy.length - 1], Arrays.equals(longs, 0, 2000, copy, 0, 2000));
        }
        Object[] copy = kept.clone();
        kept = null;
        System.gc();
        int sum = 0;
        for (int pass = 0; pass < 30; pass++) sum += ((int[]) copy[pass * 20_000])[0];
        show("small objects in a large array", sum);
    }
}
