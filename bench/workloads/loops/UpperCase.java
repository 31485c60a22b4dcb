package loops;

import java.nio.charset.StandardCharsets;
import support.Checksum;
import support.Data;
import support.Scale;

/** Makes the ASCII letters of a char[] upper case. */
public class UpperCase {
    static void upperCase(char[] in, char[] out) {
        for (int i = 0; i < in.length; i++) {
            char c = in[i];
            if (c >= 'a' && c <= 'z') {
                c -= 'a' - 'A';
            }
            out[i] = c;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 32_768, 40_000_000), passes = Scale.of(args, 22_000, 6);
        Data data = new Data(1);
        char[] in = new String(data.prose(n), StandardCharsets.ISO_8859_1).toCharArray(), out = new char[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            in[pass % n] ^= 1;
            upperCase(in, out);
            sum.add(out[pass % n]);
        }
        sum.addAll(out);
        sum.print();
    }
}
