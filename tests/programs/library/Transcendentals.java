// StrictMath to the last bit, and Math, which may differ from it slightly, within its tolerance.
package library;

import static support.Rounds.show;

import java.util.Random;
import support.Edges;

public class Transcendentals {
    static double[] strict(double x) {
        return new double[] {
            StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.log(x), StrictMath.log10(x), StrictMath.exp(x),
            StrictMath.pow(x, 2.5), StrictMath.pow(1.5, x), StrictMath.atan2(x, -2), StrictMath.asin(x), StrictMath.acos(x),
            StrictMath.atan(x), StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x), StrictMath.log1p(x),
            StrictMath.expm1(x), StrictMath.cbrt(x), StrictMath.hypot(x, 3), StrictMath.IEEEremainder(x, 0.7),
        };
    }

    static int outOfTolerance(double x, double[] strict) {
        double[] loose = {Math.sin(x), Math.cos(x), Math.tan(x), Math.log(x), Math.log10(x), Math.exp(x), Math.pow(x, 2.5), Math.pow(1.5, x)};
        int count = 0;
        for (int i = 0; i < loose.length; i++) {
            if (Double.compare(loose[i], strict[i]) != 0 && !(Math.abs(loose[i] - strict[i]) <= 2 * Math.ulp(strict[i]))) count++;
        }
        return count;
    }

    public static void main(String[] args) {
        for (double x : Edges.DOUBLES) show("edge", x, strict(x), outOfTolerance(x, strict(x)));
        Random random = new Random(5);
        int[] digests = new int[20];
        int bad = 0;
        for (int i = 0; i < 3000; i++) {
            double x = Math.scalb(random.nextDouble() - 0.3, random.nextInt(30) - 10);
            double[] strict = strict(x);
            for (int f = 0; f < strict.length; f++) digests[f] = digests[f] * 31 + Double.hashCode(strict[f]);
            bad += outOfTolerance(x, strict);
        }
        show("random", digests, bad);
    }
}
