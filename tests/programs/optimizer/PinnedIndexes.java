// A load whose constant index only a branch vouches for must stay behind that branch.
package optimizer;

import static support.Rounds.*;

public class PinnedIndexes {
    static final int FAR = 100_000_000;
    static Object kept;

    static long far(long[] a, int trips) {
        long sum = 0;
        for (int i = 0; i < trips; i++) {
            sum += a.length > FAR ? a[FAR] : i;
        }
        return sum;
    }

    static void near(Object[] a, int trips) {
        for (int i = 0; i < trips; i++) {
            kept = new long[300];
            if (a.length > 2) {
                kept = a[2];
            }
        }
    }

    public static void main(String[] args) {
        Object[] three = {"a", "b", "c"};
        while (rounds(WARM)) {
            near(three, 8);
            near(new Object[0], 1);
            show("far", far(new long[1], 3), kept instanceof long[]);
        }
        for (int i = 0; i < WARM; i++) {
            // What lies past the end of the array is no reference.
            Object[] empty = new Object[0];
            kept = new long[] {0x1234567_7654321L, 0x1234567_7654321L};
            int[] after = {0x7654321, 0x7654321};
            near(empty, 100);
            kept = after;
        }
        show("near", kept instanceof int[]);
    }
}
