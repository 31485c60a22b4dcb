// Comparing, searching, hashing and converting strings in both encodings.
// @gcstress 500
package intrinsics;

import static java.nio.charset.StandardCharsets.*;
import static support.Rounds.*;
import static support.Sweep.*;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

public class Texts {
    static final String[] ALPHABETS = {"ab", "abcdefghijklm", "ab\u007f\u0080\u00ff", "a\u0161\u6100\uffff"};

    static char[] chars(int length, String alphabet) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) chars[i] = alphabet.charAt(below(alphabet.length()));
        return chars;
    }

    static String with(String s, int index, char c) {
        char[] chars = s.toCharArray();
        if (index < chars.length) chars[index] = c;
        return new String(chars);
    }

    static long sumOf(char[] chars) {
        long sum = 0;
        for (char c : chars) sum = sum * 1000003 ^ c;
        return sum;
    }

    static long compare(String s) {
        String same = new String(s.toCharArray()), other = with(s, index(s.length()), "#\u00e9\u0123".charAt(below(3)));
        String start = s.substring(0, index(s.length()));
        return mix(s.equals(same) ? 1 : 0, s.equals(other) ? 1 : 0, s.equals(start) ? 1 : 0, s.compareTo(same), s.compareTo(other),
            other.compareTo(s), s.compareTo(start), start.compareTo(other), other.compareTo(start), other.startsWith(start) ? 1 : 0,
            s.regionMatches(1, other, 1, s.length() - 1) ? 1 : 0, same.hashCode(), other.hashCode());
    }

    static long search(String s) {
        int from = index(s.length());
        String marked = with(s, index(s.length()), '#'), part = marked.substring(from, from + index(s.length() - from + 1));
        String almost = with(part, index(part.length()), 'b');
        return mix(marked.indexOf('#'), marked.indexOf('#', from), s.indexOf(0), s.indexOf('\uffff', -3), s.indexOf('a', s.length() + 1),
            s.indexOf(0x161), s.indexOf(-1), marked.indexOf(part), marked.indexOf(almost), marked.indexOf(part, from), marked.indexOf(almost, 1),
            marked.indexOf("a#", from), s.indexOf("\0"), s.indexOf(s + "\0"), s.indexOf("", from), s.indexOf("abbab"),
            new StringBuilder(marked).delete(from, s.length()).indexOf("#")); // what lies past its end must not be found
    }

    static long convert(String s) {
        int from = index(s.length());
        char[] out = new char[s.length() + 9];
        s.getChars(from, s.length(), out, 3);
        String odd = with(s, index(s.length()), "\u0080\u0100\u8000".charAt(below(3)));
        StringBuilder builder = new StringBuilder("\u0100").append(s).append(odd);
        return mix(sumOf(out), sumOf(new String(out, 3, s.length() - from).toCharArray()), sumOf(builder.toString().toCharArray()),
            sum(builder.substring(1, 1 + s.length()).getBytes(UTF_8)), sum(odd.getBytes(ISO_8859_1)), sum(odd.getBytes(US_ASCII)),
            new String(odd.getBytes(UTF_8), UTF_8).hashCode(), encode(odd, UTF_8), encode(odd, ISO_8859_1), encode(s, US_ASCII));
    }

    /** Nothing past the position may be written. */
    static long encode(String s, Charset charset) {
        ByteBuffer out = ByteBuffer.wrap(bytes(s.length() + 9)).position(1);
        charset.newEncoder().encode(CharBuffer.wrap(s.toCharArray()), out, true);
        CharBuffer back = CharBuffer.allocate(s.length() + 9);
        charset.newDecoder().decode(out.flip().position(1), back, true);
        return mix(out.limit(), sum(out.array()), sumOf(back.array()));
    }

    /** Text of runs of ASCII and characters of each length, with at most one flaw. */
    static long transcode(int length) {
        StringBuilder text = new StringBuilder("\u0100");
        int[] points = {0, 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xe000, 0xffff, 0x10000, 0x10ffff, 0x1f600 + length, 0x416};
        while (text.length() < length) text.appendCodePoint(points[below(points.length)]).append("the quick brown fox jumps", 0, index(26));
        byte[] encoded = text.toString().getBytes(UTF_8), flawed = encoded.clone();
        flawed[index(flawed.length)] = (byte) new int[] {0x80, 0xc0, 0xe0, 0xed, 0xf0, 0xf4, 0xf8, 0x9f, 0xbf, 'a'}[below(10)];
        text.setCharAt(index(text.length()), (char) (0xd800 + 0x3ff * below(3)));
        return mix(sum(encoded), sum(text.toString().getBytes(UTF_8)), sum(new byte[3 * length]), new String(encoded, UTF_8).hashCode(),
            new String(flawed, UTF_8).hashCode(), new String(encoded, 0, index(encoded.length), UTF_8).hashCode());
    }

    public static void main(String[] args) throws Exception {
        for (String alphabet : ALPHABETS) {
            sweep("compare", n -> compare(new String(chars(n, alphabet))));
            sweep("search", n -> search(new String(chars(n, alphabet))));
            sweep("convert", n -> convert(new String(chars(n, alphabet))));
        }
        sweep("UTF-8", Texts::transcode);
        while (rounds(3)) {
            for (int[] odd : new int[][] {{0xc1, 0xbf}, {0xe0, 0x9f, 0xbf}, {0xed, 0xa0, 0x80}, {0xf0, 0x8f, 0xbf, 0xbf}, {0xf4, 0x90, 0x80, 0x80}}) {
                byte[] bytes = "\u0100....".getBytes(UTF_8);
                for (int i = 0; i < odd.length; i++) bytes[2 + i] = (byte) odd[i];
                show("too long a form, or no character", new String(bytes, UTF_8).chars().toArray());
            }
        }
        String large = "\u0100".repeat(40_000);
        while (rounds(3)) show("larger than a buffer", new String(large.toCharArray()).equals(large), large.indexOf("\u0100\u0101"));
    }
}
