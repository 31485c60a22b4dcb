// A second implementer, or a more specific default method, arrives after calls were bound to the only one.
package jit;

import static support.Rounds.show;

public class LateImplementer {
    interface Single { int value(); }
    interface Defaulted { default int value() { return 10; } }
    interface Refined extends Defaulted { default int value() { return 20; } }
    abstract static class Abstract { abstract int value(); }

    static class First implements Single { public int value() { return 1; } }
    static class Plain implements Defaulted {}
    static class Only extends Abstract { int value() { return 100; } }

    static class Second implements Single { public int value() { return 2; } }
    static class Inherits extends Plain implements Refined {}
    static class Another extends Abstract { int value() { return 200; } }
    static class Between extends Only {}
    static class Grandchild extends Between { int value() { return 300; } }

    static Object load(String name) throws ReflectiveOperationException {
        return Class.forName("jit.LateImplementer$" + name).getDeclaredConstructor().newInstance();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Single single = new First();
        Plain plain = new Plain();
        Abstract any = new Only();
        Only only = new Only();
        int last = 0;
        for (int i = 0; i < 150_000; i++) {
            switch (i) {
                case 30_000 -> single = (Single) load("Second");
                case 60_000 -> plain = (Plain) load("Inherits");
                case 90_000 -> any = (Abstract) load("Another");
                case 120_000 -> only = (Only) load("Grandchild");
                default -> {}
            }
            int sum = single.value() + plain.value() + any.value() + only.value() * 10;
            if (sum != last) show("from trip", i, last = sum);
        }
    }
}
