package intrinsics;

import java.math.BigInteger;
import support.Data;

/** Counting bits, and wide multiplication. A BigInteger's size is in bytes, and an exponent's in bits. */
final class NumberOperations {
    private NumberOperations() {}

    private static final BigInteger BASE = new BigInteger(1, new Data(1).bytes(127, -128, 128));
    private static final BigInteger MODULUS = new BigInteger(1, new Data(2).bytes(128, -128, 128)).setBit(1023).setBit(0);

    static void addTo(Suite suite) {
        suite.group("bits");
        suite.add("Integer.bitCount", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Integer.bitCount(in.ints[i]);
        });
        suite.add("Long.bitCount", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Long.bitCount(in.longs[i]);
        });
        suite.add("Integer.numberOfLeadingZeros", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Integer.numberOfLeadingZeros(in.ints[i]);
        });
        suite.add("Long.numberOfTrailingZeros", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Long.numberOfTrailingZeros(in.longs[i]);
        });
        suite.add("Integer.reverseBytes", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.intOut[i] = Integer.reverseBytes(in.ints[i]);
        });
        suite.add("multiplyHigh", in -> {
            while (in.more()) for (int i = 0; i < in.n; i++) in.longOut[i] = Math.multiplyHigh(in.longs[i], in.otherLongs[i]);
        });

        suite.group("BigInteger");
        suite.add("multiply", in -> { while (in.more()) in.keep(in.big.multiply(in.otherBig)); });
        suite.add("square", in -> { while (in.more()) in.keep(in.big.pow(2)); });
        suite.add("modPow", in -> { while (in.more()) in.keep(BASE.modPow(in.exponent, MODULUS)); });
    }
}
