// String.format, and the parsing and printing of numbers.
// @gcstress 200
package library;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Formatting {
    public static void main(String[] args) {
        while (rounds(30)) {
            show("integers", String.format("%5d|%-5d|%05d|%,d|%x|%#o|%+d", 42, 42, -42, Long.MIN_VALUE, -1, 8, 7));
            show("floating", String.format("%.3f|%10.2e|%g|%a|%.0f|%f", Math.PI, 12345.678, 1e-5, 0.1, 2.5, Double.NaN));
            show("others", String.format("%s|%-6S|%c|%b|%2$s|%%", null, "text", '€', true));
            show("parsed", Double.parseDouble("2.2250738585072011e-308"), Float.parseFloat("0x1.8p1"), Long.parseLong("-zz", 36),
                Long.toUnsignedString(-1), Integer.toBinaryString(-8));
            attempt("too large", () -> Integer.parseInt("2147483648"));
            attempt("wrong conversion", () -> String.format("%d", "text"));
        }
    }
}
