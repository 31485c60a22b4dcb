package calls;

import java.util.function.DoubleUnaryOperator;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Integrates and differentiates composed functions: calls through lambdas and method references. */
public class Lambdas {
    static DoubleUnaryOperator line(double slope, double offset) {
        return x -> slope * x + offset;
    }

    static DoubleUnaryOperator product(DoubleUnaryOperator f, DoubleUnaryOperator g) {
        return x -> f.applyAsDouble(x) * g.applyAsDouble(x);
    }

    static DoubleUnaryOperator derivative(DoubleUnaryOperator f) {
        double h = 1e-6;
        return x -> (f.applyAsDouble(x + h) - f.applyAsDouble(x - h)) / (2 * h);
    }

    static double integrate(DoubleUnaryOperator f, double from, double to) {
        int slices = 1000;
        double width = (to - from) / slices, total = 0;
        for (int i = 0; i < slices; i++) {
            total += f.applyAsDouble(from + (i + 0.5) * width);
        }
        return total * width;
    }

    static double arcLength(DoubleUnaryOperator f, double from, double to) {
        return integrate(derivative(f).andThen(slope -> 1 + slope * slope).andThen(Math::sqrt), from, to);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 31_000);
        Rng rng = new Rng(6);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            DoubleUnaryOperator a = line(rng.nextDouble(), 1), b = line(2, rng.nextDouble());
            DoubleUnaryOperator cubic = product(a, product(a, b));
            sum.add(integrate(cubic.andThen(Math::abs), -1, 1));
            sum.add(arcLength(cubic, 0, 1));
        }
        sum.print();
    }
}
