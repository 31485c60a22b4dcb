// One virtual and one interface call site meet ever more receiver classes, and then the first again.
package calls;

import static support.Rounds.show;

public class Polymorphism {
    interface Padding { default int unused() { return 0; } }
    interface Shape { int corners(int scale); }

    static class A implements Shape { public int corners(int scale) { return scale; } }
    static class B extends A { public int corners(int scale) { return 2 * scale; } }
    static class C extends B implements Padding {}
    static class D extends C { public int corners(int scale) { return 4 * scale; } }
    static class E extends A implements Padding, Cloneable { public int corners(int scale) { return 5 * scale; } }
    static class F extends A { public int corners(int scale) { return 6 + super.corners(scale); } }
    static class G extends F { public synchronized int corners(int scale) { return 7 * scale; } }
    static class H extends A { public final int corners(int scale) { return -scale; } }
    static class I extends H implements Padding {}

    static int virtualSite(A receiver, int scale) {
        return receiver.corners(scale);
    }

    static int interfaceSite(Shape receiver, int scale) {
        return receiver.corners(scale);
    }

    static void run(A[] receivers, int classes) {
        int virtual = 0, throughInterface = 0;
        for (int i = 0; i < 5000; i++) {
            virtual = virtual * 31 + virtualSite(receivers[i % classes], i);
            throughInterface = throughInterface * 37 + interfaceSite(receivers[i % classes], i);
        }
        show("classes", classes, virtual, throughInterface);
    }

    public static void main(String[] args) {
        A[] receivers = {new A(), new B(), new C(), new D(), new E(), new F(), new G(), new H(), new I()};
        for (int classes = 1; classes <= receivers.length; classes++) {
            run(receivers, classes);
        }
        run(receivers, 1);
    }
}
