// Frames with many spills survive deep recursion, collections, stack overflow and deoptimization at the bottom.
// @gcstress 2000
package optimizer;

import static support.Rounds.*;

public class LargeFrames {
    static class Step {
        int size() { return 1; }
    }

    static class Stride extends Step {
        static Object make() { return new Stride(); }
        @Override int size() { return 2; }
    }

    static Step step = new Step();
    static Runnable atBottom = () -> {};

    static long descend(int depth, long x, int[] shared) {
        long a = x * 3, b = x ^ a, c = a + b, d = b * c, e = c - d, f = d ^ e, g = e * f, h = f + g, i = g ^ h, j = h * i, k = i - j, l = j ^ k;
        double p = a, q = b / 3.0, r = p * q, s = q - r;
        float t = c, u = t / 7;
        int[] own = {depth, (int) d}, real = new int[depth % 3 + 1];
        real[0] = depth;
        long below = 0;
        if (depth == 0) {
            atBottom.run();
        } else {
            below = descend(depth - 1, l + 1, real);
        }
        return below * step.size() + a + b + c + d + e + f + g + h + i + j + k + l + Double.doubleToLongBits(p + q + r + s + t + u)
            + own[0] + own[1] + real[0] + shared[0];
    }

    public static void main(String[] args) {
        int[] start = {1};
        while (rounds(WARM)) {
            show("shallow", descend(4, 7, start));
        }
        show("deep", descend(1500, 7, start));
        thrown("endless", () -> descend(Integer.MAX_VALUE, 7, start));
        atBottom = System::gc;
        show("collected", descend(1500, 7, start));
        atBottom = () -> step = (Step) Stride.make();
        show("deoptimized", descend(1500, 7, start));
    }
}
