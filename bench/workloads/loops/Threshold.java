package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Turns a grey image black and white: a condition chooses what is stored. */
public class Threshold {
    static void threshold(byte[] grey, byte[] mask, int level) {
        for (int i = 0; i < grey.length; i++) {
            if ((grey[i] & 0xFF) > level) {
                mask[i] = (byte) 255;
            } else {
                mask[i] = 0;
            }
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 65_536, 80_000_000), passes = Scale.of(args, 4_500, 3);
        Data data = new Data(1);
        byte[] grey = data.bytes(n, 0, 256), mask = new byte[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            threshold(grey, mask, 180 + pass % 64);
            sum.add(mask[pass % n]);
        }
        sum.addAll(mask);
        sum.print();
    }
}
