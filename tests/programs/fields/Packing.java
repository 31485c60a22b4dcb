// Fields of subclasses fill the gaps that superclasses leave, without overlap, and survive collections.
package fields;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Packing {
    static class A { byte a1; long a2; }
    static class B extends A { short b1; Object b2; }
    static class Empty extends B {}
    static class C extends Empty { boolean c1; double c2; char c3; }
    static class D extends C { int d1; byte d2; Object d3; float d4; byte d5; }
    static class Sibling extends B { byte s1; Object s2; byte s3; }

    static D fill(int x) {
        D d = new D();
        d.d5 = (byte) (x - 1);
        d.d4 = x - 2;
        d.d3 = new int[] {x - 3};
        d.d2 = (byte) (x - 4);
        d.d1 = x - 5;
        d.c3 = (char) (x - 6);
        d.c2 = x - 7;
        d.c1 = true;
        d.b2 = new long[] {x - 8};
        d.b1 = (short) (x - 9);
        d.a2 = x - 10;
        d.a1 = (byte) (x - 11);
        return d;
    }

    static void print(D d) {
        show("D", d.a1, d.a2, d.b1, d.b2, d.c1, d.c2, d.c3 + 0, d.d1, d.d2, d.d3, d.d4, d.d5);
    }

    public static void main(String[] args) {
        D kept = fill(0);
        Sibling s = new Sibling();
        s.s3 = s.s1 = -1;
        s.s2 = new int[] {42};
        while (rounds(HOT)) {
            print(fill(0));
            print(fill(0x1234));
        }
        System.gc();
        print(kept);
        show("Sibling", s.a1, s.a2, s.b1, s.b2, s.s1, s.s2, s.s3);
    }
}
