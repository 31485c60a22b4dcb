package array;

import java.util.Arrays;
import support.Checksum;
import support.Scale;

/** Counts primes with the sieve of Eratosthenes: strided stores to a boolean array. */
public class Sieve {
    static int countPrimes(boolean[] composite, int limit) {
        Arrays.fill(composite, false);
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (!composite[n]) {
                count++;
                for (int multiple = 2 * n; multiple < limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        return count;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 3200);
        boolean[] composite = new boolean[100_000];
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            sum.add(countPrimes(composite, composite.length - round % 1000));
        }
        sum.print();
    }
}
