package library;

import java.math.BigInteger;
import support.Checksum;
import support.Scale;

/** Computes digits of pi, factorials and modular powers: BigInteger arithmetic and conversion to text. */
public class BigIntegers {
    /** Returns {@code unit} times the arctangent of 1/x, by its Taylor series. */
    static BigInteger arccot(int x, BigInteger unit) {
        BigInteger square = BigInteger.valueOf(-x * x);
        BigInteger power = unit.divide(BigInteger.valueOf(x));
        BigInteger total = BigInteger.ZERO;
        for (int n = 1; power.signum() != 0; n += 2) {
            total = total.add(power.divide(BigInteger.valueOf(n)));
            power = power.divide(square);
        }
        return total;
    }

    /** Uses Machin's formula. */
    static BigInteger pi(int digits) {
        BigInteger unit = BigInteger.TEN.pow(digits);
        return arccot(5, unit).shiftLeft(4).subtract(arccot(239, unit).shiftLeft(2));
    }

    static BigInteger product(int from, int to) {
        if (from == to) {
            return BigInteger.valueOf(from);
        }
        int middle = (from + to) / 2;
        return product(from, middle).multiply(product(middle + 1, to));
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 950);
        BigInteger modulus = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            BigInteger pi = pi(600 + round % 50);
            BigInteger factorial = product(1, 1000 + round % 100);
            sum.add(pi.toString().hashCode());
            sum.add(factorial.mod(modulus).modPow(pi.mod(modulus), modulus).longValue());
        }
        sum.print();
    }
}
