package scalar;

import support.Checksum;
import support.Scale;

/** Runs a small Feistel cipher in counter mode: int shifts, additions and exclusive ors. */
public class Cipher {
    static final int ROUNDS = 32;
    static final int DELTA = 0x9E3779B9;

    static long encrypt(long block, int key0, int key1) {
        int left = (int) (block >>> 32);
        int right = (int) block;
        int schedule = 0;
        for (int round = 0; round < ROUNDS; round++) {
            schedule += DELTA;
            left += ((right << 4) + key0) ^ (right + schedule) ^ (right >>> 5);
            right += ((left << 7) + key1) ^ (left - schedule) ^ (left >>> 3);
        }
        return (long) left << 32 | right & 0xFFFFFFFFL;
    }

    public static void main(String[] args) {
        int blocks = Scale.of(args, 9_600_000);
        long stream = 0;
        for (int counter = 0; counter < blocks; counter++) {
            stream += encrypt(counter, 0x2545F491, 0x4F6CDD1D);
        }
        Checksum sum = new Checksum();
        sum.add(stream);
        sum.print();
    }
}
