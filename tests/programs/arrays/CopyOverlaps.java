// System.arraycopy within one array, in both directions, at every element size, alignment and short length.
package arrays;

import static support.Rounds.show;

import java.util.Arrays;

public class CopyOverlaps {
    static final int SIZE = 80;
    static final String[] NAMES = {"a", "b", "c", "d", "e", "f", "g"};

    static void copy(int from, int to, int length, int[] digests) {
        byte[] b = new byte[SIZE];
        char[] c = new char[SIZE];
        int[] n = new int[SIZE];
        long[] l = new long[SIZE];
        String[] s = new String[SIZE];
        for (int i = 0; i < SIZE; i++) {
            l[i] = ~(n[i] = c[i] = (char) (b[i] = (byte) ~i));
            s[i] = NAMES[i % 7];
        }
        System.arraycopy(b, from, b, to, length);
        System.arraycopy(c, from, c, to, length);
        System.arraycopy(n, from, n, to, length);
        System.arraycopy(l, from, l, to, length);
        System.arraycopy(s, from, s, to, length);
        Object[] all = {b, c, n, l, s};
        for (int i = 0; i < all.length; i++) {
            digests[i] = digests[i] * 31 + Arrays.deepHashCode(new Object[] {all[i]});
        }
    }

    public static void main(String[] args) {
        int[] offsets = {0, 1, 3, 9};
        for (int length = 0; length <= 70; length++) {
            int[] digests = new int[5];
            for (int from : offsets) {
                for (int to : offsets) {
                    copy(from, to, length, digests);
                }
            }
            show("length, then byte char int long String", length, digests);
        }
        int[] large = new int[20_000];
        for (int i = 0; i < large.length; i++) large[i] = i;
        System.arraycopy(large, 0, large, 1, 19_999);
        System.arraycopy(large, 4097, large, 2, 15_000);
        show("large", Arrays.hashCode(large));
    }
}
