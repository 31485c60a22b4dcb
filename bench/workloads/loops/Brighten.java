package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Brightens an 8-bit image: widens each byte, adds, clamps and narrows again. */
public class Brighten {
    static void brighten(byte[] source, byte[] target, int amount) {
        for (int i = 0; i < source.length; i++) {
            int value = (source[i] & 0xFF) + amount;
            target[i] = (byte) Math.max(0, Math.min(255, value));
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 65_536, 80_000_000), passes = Scale.of(args, 8_600, 14);
        Data data = new Data(1);
        byte[] source = data.bytes(n, 0, 256), target = new byte[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            brighten(source, target, pass % 80 - 40);
            sum.add(target[pass % n]);
        }
        sum.addAll(target);
        sum.print();
    }
}
