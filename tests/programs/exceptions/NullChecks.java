// Every instruction that takes an object throws on null, at its own line, after its operands are computed.
package exceptions;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.util.function.IntSupplier;

public class NullChecks {
    int i;
    long l;
    Object o;
    static int effects;

    int virtual(int x) { return x; }
    final int getter() { return i; }
    private void empty() {}
    static int effect() { return ++effects; }

    static void use(int form, NullChecks n, int[] ints, Object[] objects, IntSupplier supplier, RuntimeException e) {
        switch (form) {
            case 0 -> effects = n.i;
            case 1 -> n.l = effect();
            case 2 -> n.o = n;
            case 3 -> n.virtual(effect());
            case 4 -> n.getter();
            case 5 -> n.empty();
            case 6 -> supplier.getAsInt();
            case 7 -> effects = ints.length;
            case 8 -> effects = ints[1 << 28];
            case 9 -> ints[effect()] = effect();
            case 10 -> objects[0] = objects;
            case 11 -> { synchronized (n) { effect(); } }
            case 12 -> n.getClass();
            case 13 -> n.hashCode();
            case 14 -> ints.clone();
            default -> { if (e == null) throw e; }
        }
    }

    public static void main(String[] args) {
        RuntimeException present = new RuntimeException();
        IntSupplier supplier = new IntSupplier() { public int getAsInt() { return 0; } };
        while (rounds(100)) {
            for (int form = 0; form < 16; form++) {
                effects = 0;
                if (form != 8) use(form, new NullChecks(), new int[2], new Object[1], supplier, present);
                effects = 0;
                try {
                    use(form, null, null, null, null, null);
                    show("nothing thrown", form);
                } catch (NullPointerException e) {
                    show("thrown", form, effects, e.getStackTrace()[0].getMethodName(), e.getStackTrace()[0].getLineNumber());
                }
            }
        }
    }
}
