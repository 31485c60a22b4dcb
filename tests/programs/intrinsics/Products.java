// BigInteger's products, powers and shifts.
// @gcstress 500
package intrinsics;

import static support.Sweep.*;

import java.math.BigInteger;

public class Products {
    /** Every third is all ones, which makes the most carries. */
    static BigInteger number(int bytes) {
        return below(3) == 0 ? BigInteger.ONE.shiftLeft(8 * bytes).subtract(BigInteger.ONE) : new BigInteger(1, bytes(bytes));
    }

    static long sumOf(BigInteger x) { return sum(x.toByteArray()); }

    public static void main(String[] args) throws Exception {
        sweep("multiply", n -> sumOf(number(n).multiply(number(index(n) + 5))));
        sweep("by a long", n -> sumOf(number(5 + n % 4).multiply(number(n))));
        sweep("square", n -> mix(sumOf(number(n).pow(2)), sumOf(number(n % 9).pow(23))));
        sweep("modPow", n -> sumOf(number(index(n)).modPow(number(n < 300 ? 2 : 1), number(n % 300).setBit(0))));
        sweep("shift", n -> mix(sumOf(number(n).shiftLeft(below(70))), sumOf(number(n).shiftRight(below(70))), sumOf(number(n).negate().shiftRight(7))));
    }
}
