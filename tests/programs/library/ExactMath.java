// The methods of Math whose results are specified to the last bit.
package library;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class ExactMath {
    static final double[] HALVES = {0.5, -0.5, 1.5, 2.5, -2.5, 0.49999999999999994, -0.2, 4503599627370495.5};

    static void unary(double d) {
        float f = (float) d;
        show("double", d, Math.abs(d), Math.sqrt(d), Math.floor(d), Math.ceil(d), Math.rint(d), Math.round(d), Math.signum(d));
        show("float", f, Math.abs(f), (float) Math.sqrt(f), Math.round(f), Math.copySign(2f, f == f ? f : 1));
    }

    static void binary(double a, double b) {
        show("min max", a, b, Math.min(a, b), Math.max(a, b), Math.min((float) a, (float) b), Math.max((float) a, (float) b));
    }

    static void integers(int i, long l) {
        show("integers", i, Math.abs(i), Math.min(i, 7), Math.max(-7, i), Math.floorMod(i, -7), Math.abs(l), Math.min(l, i), Math.max(l, i));
    }

    public static void main(String[] args) {
        while (rounds(40)) {
            for (double d : HALVES) unary(d);
            for (double a : Edges.DOUBLES) {
                unary(a);
                for (double b : new double[] {0d, -0d, 1, Double.NaN}) {
                    binary(a, b);
                    binary(b, a);
                }
            }
            for (int i = 0; i < Edges.INTS.length; i++) integers(Edges.INTS[i], Edges.LONGS[i]);
            show("fused", Math.fma(0.1, 10, -1), Math.fma(0.1f, 10f, -1f));
            attempt("addExact", () -> Math.addExact(Integer.MAX_VALUE, 1));
            attempt("multiplyExact", () -> Math.multiplyExact(Long.MIN_VALUE, -1L));
        }
    }
}
