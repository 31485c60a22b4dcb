// Instance fields of every type: their defaults, sign extension, and stores that leave neighbours alone.
package fields;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.Edges;

public class InstanceFields {
    boolean z;
    byte b;
    long l;
    char c;
    byte b2;
    float f;
    Object o;
    short s;
    double d;
    int i;

    void set(int x) {
        i = x;
        d = x / 3d;
        s = (short) x;
        o = x < 0 ? "negative" : null;
        f = x;
        c = (char) x;
        l = x * 0x100000001L;
        b = (byte) x;
        z = (x & 1) != 0;
    }

    void setConstants() {
        z = true;
        b = -128;
        c = '\uffff';
        s = -1;
        i = Integer.MIN_VALUE;
        l = 0x80000000L;
        f = -0f;
        d = 1e100;
        o = null;
    }

    void print(String label) {
        show(label, z, b + 0, b2, c + 0, s + 0, i + 0L, l, f, d, o);
    }

    public static void main(String[] args) {
        while (rounds(150)) {
            InstanceFields fields = new InstanceFields();
            fields.print("defaults");
            for (int x : Edges.INTS) {
                fields.set(x);
                fields.print("set");
                fields.setConstants();
            }
            fields.print("constants");
        }
    }
}
