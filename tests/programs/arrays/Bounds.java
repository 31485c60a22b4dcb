// Loads and stores of every type check the index, and the exception names it and the length.
package arrays;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class Bounds {
    static final int[] INDEXES = {1, 2, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};

    static Object access(int form, int i) {
        return switch (form) {
            case 0 -> (new byte[2])[i];
            case 1 -> (new byte[2])[i] = 1;
            case 2 -> (new boolean[2])[i] = true;
            case 3 -> (new char[2])[i] + 0;
            case 4 -> (new char[2])[i] = 'x';
            case 5 -> (new short[2])[i];
            case 6 -> (new short[2])[i] = 1;
            case 7 -> (new int[2])[i];
            case 8 -> (new int[2])[i] = 1;
            case 9 -> (new long[2])[i];
            case 10 -> (new long[2])[i] = 1;
            case 11 -> (new float[2])[i];
            case 12 -> (new float[2])[i] = 1;
            case 13 -> (new double[2])[i];
            case 14 -> (new double[2])[i] = 1;
            case 15 -> (new Object[2])[i];
            case 16 -> (new Object[2])[i] = "x";
            case 17 -> (new int[i & 3])[1];
            case 18 -> (new int[2])[-1];
            default -> (new long[2])[0x20000000];
        };
    }

    static void overrun(int[] a) {
        int i = 0;
        try {
            for (;; i++) a[i] = i;
        } catch (ArrayIndexOutOfBoundsException e) {
            show("stores before the overrun stay", i, a[a.length - 1], e.getMessage());
        }
    }

    public static void main(String[] args) {
        while (rounds(30)) {
            for (int form = 0; form < 20; form++) {
                for (int index : INDEXES) {
                    try {
                        show("result", form, access(form, index));
                    } catch (ArrayIndexOutOfBoundsException e) {
                        show("threw", form, e.getMessage());
                    }
                }
            }
            overrun(new int[1000]);
        }
    }
}
