// Floating-point comparisons and their negations, which differ when an operand is NaN.
package arithmetic;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class FloatingComparisons {
    static int floats(float a, float b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0) | (a > b ? 32 : 0)
            | (!(a < b) ? 64 : 0) | (!(a <= b) ? 128 : 0) | (!(a >= b) ? 256 : 0) | (!(a > b) ? 512 : 0);
    }

    static int doubles(double a, double b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0) | (a > b ? 32 : 0)
            | (!(a < b) ? 64 : 0) | (!(a <= b) ? 128 : 0) | (!(a >= b) ? 256 : 0) | (!(a > b) ? 512 : 0);
    }

    static void constants(float f, double d) {
        show("float", f, f < 0, f == 0, 0 <= f, !(f > 1), f != f, f == f, f < Float.NaN, f != Float.NaN);
        show("double", d, d < 0, d == 0, 0 <= d, !(d > 1), d != d, d == d, d >= Double.NaN, d != Double.NaN);
    }

    public static void main(String[] args) {
        int count = Edges.FLOATS.length;
        while (rounds(150)) {
            for (int a = 0; a < count; a++) {
                int[] floats = new int[count], doubles = new int[count];
                for (int b = 0; b < count; b++) {
                    floats[b] = floats(Edges.FLOATS[a], Edges.FLOATS[b]);
                    doubles[b] = doubles(Edges.DOUBLES[a], Edges.DOUBLES[b]);
                }
                show("masks", floats, doubles);
                constants(Edges.FLOATS[a], Edges.DOUBLES[a]);
            }
        }
    }
}
