// A young object stays alive when only an old one refers to it, however the reference was stored.
// @flags -Xmx32m -Xmn2m
package gc;

import static support.Rounds.show;

import java.util.concurrent.atomic.AtomicReferenceArray;
import support.Garbage;

public class OldToYoung {
    static int[] inStatic;
    int[] inField;
    volatile int[] inVolatile;

    public static void main(String[] args) {
        OldToYoung[] objects = new OldToYoung[500];
        for (int i = 0; i < objects.length; i++) objects[i] = new OldToYoung();
        int[][] stored = new int[100_000][], copied = new int[5000][];
        AtomicReferenceArray<int[]> swapped = new AtomicReferenceArray<>(500), exchanged = new AtomicReferenceArray<>(500);
        System.gc();
        for (int pass = 1; pass <= 6; pass++) {
            for (int i = 0; i < 500; i++) {
                int value = pass * i;
                inStatic = new int[] {value};
                objects[i].inField = new int[] {value};
                objects[i].inVolatile = new int[] {value};
                stored[i * 199] = new int[] {value};
                System.arraycopy(new int[][] {null, null, {value}}, 0, copied, i * 9, 3);
                swapped.compareAndSet(i, swapped.get(i), new int[] {value});
                exchanged.getAndSet(i, new int[] {value});
            }
            // Several collections, so that the cards must stay marked while the objects survive.
            Garbage.churn(5);
            int[] sums = new int[6];
            for (int i = 0; i < 500; i++) {
                int[][] found = {objects[i].inField, objects[i].inVolatile, stored[i * 199], copied[i * 9 + 2], swapped.get(i), exchanged.get(i)};
                for (int way = 0; way < found.length; way++) sums[way] += found[way][0];
            }
            show("pass", pass, inStatic, sums);
        }
    }
}
