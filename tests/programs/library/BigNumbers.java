// BigInteger and BigDecimal, at sizes that reach their different multiplication and division algorithms.
// @gcstress 200
package library;

import static support.Rounds.show;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;

public class BigNumbers {
    public static void main(String[] args) {
        Random random = new Random(3);
        for (int bits : new int[] {31, 64, 500, 3000, 9000}) {
            BigInteger a = new BigInteger(bits, random).setBit(bits), b = new BigInteger(bits, random).setBit(bits - 1).negate();
            BigInteger product = a.multiply(b);
            show("bits", bits, product.hashCode(), a.pow(2).hashCode(), product.divide(a).equals(b), product.mod(a.add(b)).hashCode(),
                a.shiftLeft(77).xor(b).shiftRight(13).bitCount(), new BigInteger(a.toString()).equals(a));
        }
        BigInteger prime = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE), base = new BigInteger(500, random);
        show("modular", base.modPow(prime, prime).equals(base), base.modInverse(prime).toString(36));
        show("decimal", BigDecimal.valueOf(2).sqrt(new MathContext(60)), new BigDecimal(0.1),
            BigDecimal.ONE.divide(new BigDecimal("-7"), 30, RoundingMode.HALF_EVEN));
    }
}
