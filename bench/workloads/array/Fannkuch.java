package array;

import support.Checksum;
import support.Scale;

/** Flips pancake stacks, permutation after permutation: swaps and copies in small int arrays. */
public class Fannkuch {
    static final int SIZE = 11;

    static void reverse(int[] a, int from, int to) {
        for (; from < to; from++, to--) {
            int saved = a[from];
            a[from] = a[to];
            a[to] = saved;
        }
    }

    /** Steps to the next permutation in lexicographic order; the first follows the last. */
    static void advance(int[] a) {
        int i = a.length - 2;
        while (i >= 0 && a[i] > a[i + 1]) {
            i--;
        }
        if (i >= 0) {
            int j = a.length - 1;
            while (a[j] < a[i]) {
                j--;
            }
            int saved = a[i];
            a[i] = a[j];
            a[j] = saved;
        }
        reverse(a, i + 1, a.length - 1);
    }

    static int flips(int[] permutation, int[] stack) {
        for (int i = 0; i < stack.length; i++) {
            stack[i] = permutation[i];
        }
        int flips = 0;
        while (stack[0] != 0) {
            reverse(stack, 0, stack[0]);
            flips++;
        }
        return flips;
    }

    public static void main(String[] args) {
        int count = Scale.of(args, 13_000_000);
        int[] permutation = new int[SIZE], stack = new int[SIZE];
        for (int i = 0; i < SIZE; i++) {
            permutation[i] = (5 + 7 * i) % SIZE;
        }
        long total = 0;
        int most = 0;
        for (int i = 0; i < count; i++) {
            int flips = flips(permutation, stack);
            total += flips;
            most = Math.max(most, flips);
            advance(permutation);
        }
        Checksum sum = new Checksum();
        sum.add(total);
        sum.add(most);
        sum.print();
    }
}
