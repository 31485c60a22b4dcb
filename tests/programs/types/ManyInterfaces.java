// Classes with many interfaces, in different orders, checked and called through each in turn.
package types;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class ManyInterfaces {
    interface A { default int a() { return 1; } }
    interface B { default int b() { return 2; } }
    interface C extends A { default int c() { return 3; } }
    interface D extends A, B { default int d() { return 4; } }
    interface E { default int e() { return 5; } }
    interface F extends C, D { default int f() { return 6; } }
    interface G { default int g() { return 7; } }
    interface H { default int h() { return 8; } }
    interface I extends H { default int i() { return 9; } }
    interface J { int a(); }

    static class All implements A, B, C, D, E, F, G, H, I, J { public int a() { return -1; } }
    static class Reversed implements I, G, F, E { public int h() { return -8; } }
    static class Some implements D, H {}
    static class More extends Some implements E, C { public int b() { return -2; } }

    static void call(Object o) {
        show(o.getClass().getName(),
            o instanceof A x ? x.a() : 0, o instanceof B x ? x.b() : 0, o instanceof C x ? x.c() + x.a() : 0,
            o instanceof D x ? x.d() : 0, o instanceof E x ? x.e() : 0, o instanceof F x ? x.f() * x.b() : 0,
            o instanceof G x ? x.g() : 0, o instanceof H x ? x.h() : 0, o instanceof I x ? x.i() : 0,
            o instanceof J x ? x.a() : 0);
    }

    public static void main(String[] args) {
        Object[] objects = {new All(), new Reversed(), new Some(), new More(), new G() {}, "none"};
        while (rounds(500)) {
            for (Object o : objects) call(o);
        }
    }
}
