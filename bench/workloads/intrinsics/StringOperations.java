package intrinsics;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** Comparing, searching, hashing, encoding and decoding strings, in Latin-1 and in UTF-16. */
final class StringOperations {
    private StringOperations() {}

    static void addTo(Suite suite) {
        suite.group("strings");
        suite.add("equals", in -> { while (in.more()) in.keep(in.latin.equals(in.sameLatin)); });
        suite.add("equals:wide", in -> { while (in.more()) in.keep(in.wide.equals(in.sameWide)); });
        suite.add("compareTo", in -> { while (in.more()) in.keep(in.latin.compareTo(in.nearLatin)); });
        suite.add("compareTo:wide", in -> { while (in.more()) in.keep(in.wide.compareTo(in.nearWide)); });
        suite.add("startsWith", in -> { while (in.more()) in.keep(in.latin.startsWith(in.sameLatin)); });
        suite.add("indexOf(char)", in -> { while (in.more()) in.keep(in.latin.indexOf('!')); });
        suite.add("indexOf(char):wide", in -> { while (in.more()) in.keep(in.wide.indexOf('!')); });
        suite.add("indexOf(String)", in -> { while (in.more()) in.keep(in.latin.indexOf(in.latinEnd)); });
        suite.add("indexOf(String):wide", in -> { while (in.more()) in.keep(in.wide.indexOf(in.wideEnd)); });
        // A string remembers its hash. The copy shares the characters of one that is never hashed.
        suite.add("hashCode", in -> { while (in.more()) in.keep(new String(in.nearLatin).hashCode()); });
        suite.add("hashCode:wide", in -> { while (in.more()) in.keep(new String(in.nearWide).hashCode()); });

        suite.group("encoding");
        suite.add("toCharArray", in -> { while (in.more()) in.keep(in.latin.toCharArray()); });
        suite.add("getChars:wide", in -> { while (in.more()) in.wide.getChars(0, in.n, in.charOut, 0); });
        suite.add("String(char[])", in -> { while (in.more()) in.keep(new String(in.latinChars)); });
        suite.add("String(char[]):wide", in -> { while (in.more()) in.keep(new String(in.chars)); });
        suite.add("getBytes(UTF_8)", in -> { while (in.more()) in.keep(in.latin.getBytes(UTF_8)); });
        suite.add("getBytes(UTF_8):wide", in -> { while (in.more()) in.keep(in.wide.getBytes(UTF_8)); });
        suite.add("getBytes(ISO_8859_1):wide", in -> { while (in.more()) in.keep(in.wide.getBytes(ISO_8859_1)); });
        suite.add("String(UTF_8)", in -> { while (in.more()) in.keep(new String(in.asciiBytes, UTF_8)); });
        suite.add("String(UTF_8):wide", in -> { while (in.more()) in.keep(new String(in.utf8Bytes, UTF_8)); });
        CharsetEncoder encoder = UTF_8.newEncoder();
        suite.add("CharsetEncoder(UTF_8)", in -> {
            while (in.more()) encoder.reset().encode(CharBuffer.wrap(in.latinChars), ByteBuffer.wrap(in.byteOut), true);
        });
        CharsetDecoder decoder = UTF_8.newDecoder();
        suite.add("CharsetDecoder(UTF_8)", in -> {
            while (in.more()) decoder.reset().decode(ByteBuffer.wrap(in.asciiBytes), CharBuffer.wrap(in.charOut), true);
        });
    }
}
