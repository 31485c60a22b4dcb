// Constants from the pool: numbers of each width, and string literals, which are interned.
package classes;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Constants {
    static class Elsewhere {
        static String literal() { return "shared"; }
    }

    static void load() {
        show("int", -1, 5, 6, -128, 127, 128, -32768, 32767, 32768, Integer.MIN_VALUE);
        show("long", 0L, 1L, -1L, 0x7fffffffL, 0x80000000L, 0xffffffffL, -0x80000001L, Long.MIN_VALUE);
        show("floating", 0f, -0f, 1f, 2f, 3f, Float.NaN, 0d, -0d, 1d, Double.MIN_VALUE);
        show("class", String.class, int[][].class, Elsewhere[].class);
        show("modified UTF-8", "a\0b".length(), "é\u00ff".hashCode(), "\u20ac".hashCode(), "\ud83d\ude00".codePointAt(0),
            "\ud800".hashCode(), "".length());
        String built = new StringBuilder("sha").append("red").toString();
        show("interned", "shared" == Elsewhere.literal(), built == "shared", built.intern() == "shared");
    }

    public static void main(String[] args) {
        String early = new StringBuilder("interned before ").append("its literal is used").toString().intern();
        while (rounds(HOT)) load();
        System.gc();
        load();
        show("after a collection", early == "interned before its literal is used");
    }
}
