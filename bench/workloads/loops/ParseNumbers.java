package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Adds up the decimal numbers in a text. Each byte's meaning depends on those before it. */
public class ParseNumbers {
    static long total(byte[] text) {
        long total = 0, number = 0;
        for (byte b : text) {
            if (b >= '0' && b <= '9') {
                number = number * 10 + (b - '0');
            } else {
                total += number;
                number = 0;
            }
        }
        return total + number;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 65_536, 120_000_000), passes = Scale.of(args, 6_100, 4);
        Data data = new Data(1);
        byte[] text = data.text(n, "0123456789,");
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            text[pass % n] ^= 1;
            sum.add(total(text));
        }
        sum.print();
    }
}
