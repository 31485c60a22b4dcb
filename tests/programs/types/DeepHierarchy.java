// Type checks and calls in a hierarchy deeper than any fixed table of supertypes.
package types;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class DeepHierarchy {
    static class C0 { int depth() { return 0; } }
    static class C1 extends C0 {}
    static class C2 extends C1 {}
    static class C3 extends C2 {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 { int depth() { return 7; } }
    static class C8 extends C7 {}
    static class C9 extends C8 {}
    static class C10 extends C9 {}
    static class C11 extends C10 {}
    static class C12 extends C11 {}
    static class C13 extends C12 {}
    static class C14 extends C13 {}
    static class C15 extends C14 {}
    static class C16 extends C15 { int depth() { return 9 + super.depth(); } }
    static class C17 extends C16 {}
    static class Branch9 extends C8 {}
    static class Branch17 extends C16 {}

    static void test(C0 o, Object array) {
        show("object", o.depth(), o instanceof C1, o instanceof C6, o instanceof C7, o instanceof C8, o instanceof C9,
            o instanceof C15, o instanceof C16, o instanceof C17, o instanceof Branch9);
        show("array", array instanceof C0[], array instanceof C7[], array instanceof C9[], array instanceof C17[]);
    }

    public static void main(String[] args) {
        C0[][] arrays = {
            new C0[] {new C0()}, new C6[] {new C6()}, new C7[] {new C7()}, new C8[] {new C8()}, new C9[] {new C9()},
            new C15[] {new C15()}, new C17[] {new C17()}, new Branch9[] {new Branch9()}, new Branch17[] {new Branch17()},
        };
        while (rounds(WARM)) {
            for (C0[] array : arrays) {
                test(array[0], array);
            }
        }
    }
}
