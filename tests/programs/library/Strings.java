// String methods that compilers replace, on Latin-1 and UTF-16 text of many lengths, and the charsets.
// @gcstress 200
package library;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

public class Strings {
    static int digest(String s, String other) {
        int last = s.length() - 1;
        return Objects.hash(s.hashCode(), s.equals(other), s.compareTo(other), s.indexOf('!'), s.indexOf("c!"), s.lastIndexOf('a'),
            s.contains(other), s.substring(last / 2), s.concat(other), s.toUpperCase(Locale.ROOT), s.replace('b', '€'),
            new StringBuilder(s).reverse().insert(last, 1.5).toString(), new String(s.toCharArray()).equals(s),
            Arrays.hashCode(s.getBytes(StandardCharsets.UTF_8)), Arrays.mismatch(s.toCharArray(), other.toCharArray()));
    }

    public static void main(String[] args) {
        for (String alphabet : new String[] {"abc", "abcéÿ", "abc€δ"}) {
            int[] digests = new int[7];
            for (int length = 0; length < 70; length++) {
                String stem = alphabet.repeat(24).substring(0, length);
                for (String other : new String[] {stem + "!", stem + "?", stem + "€", stem}) {
                    digests[length / 10] = digests[length / 10] * 31 + digest(stem + "!", other);
                }
            }
            show(alphabet, digests);
        }
        String text = "aé€\ud83d\ude00";
        for (String name : new String[] {"UTF-8", "UTF-16", "ISO-8859-1", "US-ASCII", "windows-1252"}) {
            byte[] bytes = text.getBytes(Charset.forName(name));
            show(name, bytes, new String(bytes, Charset.forName(name)));
        }
        attempt("charAt", () -> text.charAt(5));
        attempt("substring", () -> text.substring(3, 2));
    }
}
