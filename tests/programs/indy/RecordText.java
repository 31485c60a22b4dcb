// The text of a record, with components of every kind.
package indy;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.util.List;

public class RecordText {
    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, List<Empty> list) {}
    record Box<T>(T größe) {}

    static class Silent {
        @Override public String toString() { return null; }
    }

    public static void main(String[] args) {
        record Local(char[] letters) {}
        while (rounds(300)) {
            show("all", new All(true, (byte) -1, '\u20ac', (short) -2, 3, 1L << 40, 0.1f, -0.0, null, List.of(new Empty())).toString());
            show("others", new Box<>(new Silent()).toString(), new Box<>(new Box<>("%s")).toString(), new Local(null).toString());
            show("array", new Local(new char[] {'a'}).toString().startsWith("Local[letters=[C@"));
        }
    }
}
