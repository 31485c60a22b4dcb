// invokestatic, invokespecial, invokevirtual and invokeinterface, returning each type.
package calls;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class Invokes {
    interface Source {
        long wide(int x);

        static int helper(int x) { return x + 1; }
    }

    static class Base implements Source {
        final int seed;

        Base(int seed) { this.seed = seed; }
        Base() { this(7); }

        public long wide(int x) { return (long) seed << x; }
        boolean z(int x) { return x > seed; }
        byte b(int x) { return (byte) x; }
        char c(int x) { return (char) x; }
        short s(int x) { return (short) x; }
        float f(int x) { return x / 4f; }
        final double d(int x) { return x / 8d; }
        Object o() { return "base"; }
        private int secret() { return seed; }
        static String named() { return "Base"; }
    }

    static class Derived extends Base {
        @Override public long wide(int x) { return -super.wide(x); }
        @Override String o() { return "derived, through a bridge"; }
        private int secret() { return -1; }
        static String named() { return "Derived"; }
    }

    static void call(Base base, int x) {
        Source source = base;
        show("virtual", base.z(x), base.b(x) + 0, base.c(x) + 0, base.s(x) + 0, base.f(x), base.d(x), base.o());
        show("interface", source.wide(x), source.equals(base), Source.helper(x));
        show("private and static", base.secret(), Base.named(), Derived.named());
        base.wide(x);
    }

    public static void main(String[] args) {
        while (rounds(1000)) {
            call(new Base(3), 0x18fa1);
            call(new Derived(), -1);
        }
    }
}
