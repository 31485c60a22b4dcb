package loops;

import java.nio.charset.StandardCharsets;
import support.Checksum;
import support.Data;
import support.Scale;

/** Checks that a string may go into JSON as it is: String.charAt with an early exit. */
public class NeedsEscape {
    static boolean needsEscape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return true;
            }
        }
        return false;
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 4_000, 50_000_000), passes = Scale.of(args, 390_000, 32);
        Data data = new Data(1);
        String clean = new String(data.text(n, "abcdefghij klmnop,."), StandardCharsets.ISO_8859_1);
        String[] texts = {clean, clean.substring(n / 3).concat("\n"), "say \"hello\"", clean.substring(n / 2)};
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            sum.add(needsEscape(texts[pass % texts.length]) ? 1 : 0);
        }
        sum.print();
    }
}
