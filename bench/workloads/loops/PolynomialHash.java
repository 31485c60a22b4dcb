package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Hashes a block of bytes with h = 31 * h + b. */
public class PolynomialHash {
    static int hash(byte[] block, int seed) {
        int hash = seed;
        for (byte b : block) {
            hash = 31 * hash + b;
        }
        return hash;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 16_384, 160_000_000), passes = Scale.of(args, 29_000, 4);
        Data data = new Data(1);
        byte[] block = data.bytes(n, -128, 128);
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            sum.add(hash(block, pass));
        }
        sum.print();
    }
}
