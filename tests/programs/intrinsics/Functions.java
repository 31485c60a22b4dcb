// Math's functions give one result, whichever tier runs them, and keep the values that are live around them.
package intrinsics;

import static support.Rounds.*;

import java.util.Arrays;
import java.util.Random;
import support.Edges;

public class Functions {
    static double[] all(double x, double y) {
        return new double[] {
            Math.sin(x), Math.cos(x), Math.tan(x), Math.exp(x), Math.log(x), Math.log10(x), Math.pow(x, y), Math.pow(x, 2), Math.pow(x, 0.5),
            Math.tanh(x), Math.cbrt(x), Math.atan2(x, y), Math.asin(y), Math.sinh(x), Math.log1p(x), Math.IEEEremainder(x, y),
        };
    }

    static double loop(double[] xs, double invariant) {
        double sum = 0, product = 1;
        long count = 0;
        for (int i = 0; i < xs.length; i++) {
            sum += Math.sin(xs[i]) * Math.exp(invariant) + product;
            if (i % 8 == 0) product *= Math.cos(sum);
            count += i;
        }
        return sum + product + count;
    }

    public static void main(String[] args) {
        double[] xs = new Random(1).doubles(40, -3, 30).toArray();
        System.arraycopy(Edges.DOUBLES, 0, xs, 0, Edges.DOUBLES.length);
        double[] tame = Arrays.copyOfRange(xs, Edges.DOUBLES.length, xs.length);
        double[][] first = new double[xs.length][];
        for (int i = 0; i < xs.length; i++) first[i] = all(xs[i], xs[xs.length - 1 - i] / 32);
        double looped = loop(tame, 0.3);
        int changes = 0;
        for (int round = 0; round < 300; round++) {
            for (int i = 0; i < xs.length; i++) if (!Arrays.equals(first[i], all(xs[i], xs[xs.length - 1 - i] / 32))) changes++;
            if (loop(tame, 0.3) != looped) changes++;
        }
        show("changes", changes, (float) looped);
        for (double[] results : first) show("to 24 bits", Arrays.stream(results).mapToObj(x -> Float.floatToIntBits((float) x)).toArray());
    }
}
