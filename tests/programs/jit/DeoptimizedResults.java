// A frame that is deoptimized during a call receives the call's result, of any type, or its exception.
package jit;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class DeoptimizedResults {
    static class A { int get() { return 1; } }
    static class B { int get() { return 1; } }
    static class C { int get() { return 1; } }
    static class D { int get() { return 1; } }
    static class LateA extends A { int get() { return 2; } }
    static class LateB extends B { int get() { return 2; } }
    static class LateC extends C { int get() { return 2; } }
    static class LateD extends D { int get() { return 2; } }

    static A a = new A();
    static B b = new B();
    static C c = new C();
    static D d = new D();

    static Object load(String name) throws ReflectiveOperationException {
        return Class.forName("jit.DeoptimizedResults$" + name).getDeclaredConstructor().newInstance();
    }

    static long giveLong(boolean load) throws ReflectiveOperationException {
        if (load) a = (A) load("LateA");
        return 1L << 40;
    }

    static double giveDouble(boolean load) throws ReflectiveOperationException {
        if (load) b = (B) load("LateB");
        return 0.25;
    }

    static int[] giveArray(boolean load) throws ReflectiveOperationException {
        if (load) c = (C) load("LateC");
        return new int[] {7};
    }

    static void raise(boolean load) throws ReflectiveOperationException {
        if (load) {
            d = (D) load("LateD");
            throw new IllegalStateException("1234");
        }
    }

    static long takeLong(boolean load) throws ReflectiveOperationException { return a.get() + giveLong(load) * a.get(); }
    static double takeDouble(boolean load) throws ReflectiveOperationException { return b.get() + giveDouble(load) * b.get(); }
    static int takeArray(boolean load) throws ReflectiveOperationException { return c.get() + giveArray(load)[0] * c.get(); }

    static int takeException(boolean load) throws ReflectiveOperationException {
        int before = d.get();
        try {
            raise(load);
            return before;
        } catch (IllegalStateException e) {
            return before + e.getMessage().length() * d.get();
        }
    }

    static void take(boolean load) throws ReflectiveOperationException {
        show("results", takeLong(load), takeDouble(load), takeArray(load), takeException(load));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        while (rounds(10_000)) take(false);
        take(true);
        while (rounds(HOT)) take(false);
    }
}
