package alloc;

import java.util.Arrays;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Sorts by splitting into fresh arrays and merging into more: arrays of every small size. */
public class MergeSort {
    static int[] sorted(int[] values) {
        if (values.length < 2) {
            return values;
        }
        int middle = values.length / 2;
        return merge(sorted(Arrays.copyOfRange(values, 0, middle)),
                sorted(Arrays.copyOfRange(values, middle, values.length)));
    }

    static int[] merge(int[] left, int[] right) {
        int[] merged = new int[left.length + right.length];
        int i = 0, j = 0;
        while (i < left.length && j < right.length) {
            merged[i + j] = left[i] <= right[j] ? left[i++] : right[j++];
        }
        System.arraycopy(left, i, merged, i + j, left.length - i);
        System.arraycopy(right, j, merged, i + j, right.length - j);
        return merged;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 18_000);
        Rng rng = new Rng(10);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            int[] values = new int[1 + rng.nextInt(1000)];
            for (int i = 0; i < values.length; i++) {
                values[i] = rng.nextInt(1_000_000);
            }
            sum.add(Arrays.hashCode(sorted(values)));
        }
        sum.print();
    }
}
