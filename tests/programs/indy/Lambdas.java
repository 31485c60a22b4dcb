// Lambdas that capture values of every type, this, and other lambdas.
package indy;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.io.Serializable;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

public class Lambdas {
    interface Marker {}
    interface Narrow extends Supplier<String> { String get(); }

    int field = 5;

    Supplier<String> capture(boolean z, byte b, char c, short s, int i, long l, float f, double d, String o) {
        return () -> List.of(z, b, c, s, i, l, f, d, o, field).toString();
    }

    static Runnable stateless() {
        return () -> {};
    }

    public static void main(String[] args) {
        Function<Integer, Function<Long, DoubleUnaryOperator>> curried = a -> b -> c -> a * b + c;
        IntUnaryOperator[] factorial = new IntUnaryOperator[1];
        factorial[0] = n -> n < 2 ? 1 : n * factorial[0].applyAsInt(n - 1);
        while (rounds(500)) {
            show("captured", new Lambdas().capture(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, 0.5f, 0.25, "o").get());
            show("curried", curried.apply(3).apply(4L).applyAsDouble(0.5), factorial[0].applyAsInt(10));
            show("linked once", stateless() == stateless(), stateless().getClass().isHidden());
            Supplier<String> bridged = (Narrow & Marker & Serializable) () -> "bridged";
            show("extra interfaces", bridged.get(), bridged instanceof Marker, bridged instanceof Serializable);
        }
    }
}
