// Arrays of every type start as zeros, and a store changes one element, narrowed, and not its neighbours.
package arrays;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class ElementTypes {
    static void storeAndLoad(int index, int value) {
        boolean[] z = new boolean[3];
        byte[] b = new byte[3];
        char[] c = {'a', 'b', 'c'};
        short[] s = new short[3];
        int[] i = new int[3];
        long[] l = new long[3];
        float[] f = new float[3];
        double[] d = new double[3];
        String[] o = new String[3];
        z[index] = value < 0;
        b[index] = (byte) value;
        c[index] = (char) value;
        s[index] = (short) value;
        i[index] = value;
        l[index] = (long) value << 20;
        f[index] = value;
        d[index] = value / 4d;
        o[index] = "set";
        show("arrays", z, b, new int[] {c[0], c[1], c[2]}, s, i, l, f, d, o);
        show("widened", z[index], b[index] + 0, c[index] + 0, s[index] + 0, i[index] + 0L, l[1], f[1], d[1], o[1]);
    }

    public static void main(String[] args) {
        while (rounds(500)) {
            storeAndLoad(0, -1);
            storeAndLoad(1, 0x18080);
            storeAndLoad(2, Integer.MIN_VALUE + 127);
        }
    }
}
