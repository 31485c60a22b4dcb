// defineClass refuses bytes that are damaged, misnamed, too new or already defined.
package classes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Rounds.thrown;

import java.util.Arrays;
import support.BytesLoader;

public class DefinitionErrors {
    static final String NAME = "classes.DefinitionErrors$Sample";

    public static class Sample {}

    static void define(String label, String name, byte[] bytes) {
        thrown(label, () -> new BytesLoader("fresh", NAME).define(name, bytes));
    }

    static byte[] with(byte[] bytes, int index, int value) {
        byte[] copy = bytes.clone();
        copy[index] = (byte) value;
        return copy;
    }

    public static void main(String[] args) {
        byte[] bytes = BytesLoader.bytesOf(NAME);
        define("intact", NAME, bytes);
        define("no name given", null, bytes);
        define("wrong name", "classes.Other", bytes);
        define("wrong name, and cut off", "classes.Other", Arrays.copyOf(bytes, bytes.length - 3));
        define("inner class is a module", NAME, with(bytes, bytes.length - 2, 0x80));
        byte[] spaced = new String(bytes, ISO_8859_1).replace("Sample", "Sam le").getBytes(ISO_8859_1);
        define("a space in a name", null, spaced);
        define("a space in an old name", null, with(spaced, 7, 48));
        define("reserved package", "java.lang.Sample", bytes);
        define("wrong magic", NAME, with(bytes, 0, 0));
        define("too new", NAME, with(bytes, 7, 120));
        define("unknown constant tag", NAME, with(bytes, 10, 99));
        define("trailing byte", NAME, Arrays.copyOf(bytes, bytes.length + 1));
        for (int length = 0; length < bytes.length; length += 23) {
            define("cut off at " + length, NAME, Arrays.copyOf(bytes, length));
        }
        BytesLoader loader = new BytesLoader("twice", NAME);
        thrown("first definition", () -> loader.define(NAME, bytes));
        thrown("second definition", () -> loader.define(NAME, bytes));
    }
}
