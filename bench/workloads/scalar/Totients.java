package scalar;

import support.Checksum;
import support.Scale;

/** Computes Euler's totient by counting with Euclid's algorithm: int remainder by a variable. */
public class Totients {
    static int gcd(int a, int b) {
        while (b != 0) {
            int rest = a % b;
            a = b;
            b = rest;
        }
        return a;
    }

    static int totient(int n) {
        int coprimes = 0;
        for (int k = 1; k <= n; k++) {
            if (gcd(n, k) == 1) {
                coprimes++;
            }
        }
        return coprimes;
    }

    public static void main(String[] args) {
        int count = Scale.of(args, 3000);
        Checksum sum = new Checksum();
        for (int i = 0; i < count; i++) {
            sum.add(totient(10_000 + i % 1000));
        }
        sum.print();
    }
}
