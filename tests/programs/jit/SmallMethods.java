// Getters, setters, constants and empty constructors, which are inlined, keep their meaning.
package jit;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class SmallMethods {
    static class Base {
        static int constructed;
        Base() { constructed++; }
    }

    static final class Bean extends Base {
        static long shared = 1L << 40;
        private byte b;
        private char c;
        private double d;
        private volatile Object o;

        byte b() { return b; }
        char c() { return c; }
        double d() { return d; }
        Object o() { return o; }
        void b(byte b) { this.b = b; }
        void d(int ignored, double d) { this.d = d; }
        Bean c(char c) { this.c = c; return this; }
        synchronized void o(Object o) { this.o = o; }
        byte others(Bean other) { return other.b; }
        void nothing(long ignored) {}
        int constant() { return -7; }
        static long shared() { return shared; }
        static long second(int a, long b) { return b; }
    }

    static void use(int x) {
        Base.constructed = 0;
        Bean bean = new Bean(), other = new Bean();
        bean.b((byte) x);
        bean.c((char) x).d(x++, x);
        bean.o("set");
        bean.nothing(x++);
        show("values", bean.b() + 0, bean.c() + 0, bean.d(), bean.o(), bean.others(other), other.others(bean),
            bean.constant(), Bean.shared(), Bean.second(x++, x), Base.constructed);
    }

    public static void main(String[] args) {
        while (rounds(5000)) use(-100);
    }
}
