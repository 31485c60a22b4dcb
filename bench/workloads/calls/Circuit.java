package calls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Simulates a logic circuit, in which each wire notifies its listeners of a change. */
public class Circuit {
    interface Listener {
        void changed();
    }

    static final class Wire {
        private final List<Listener> listeners = new ArrayList<>();
        private boolean level;

        boolean get() { return level; }

        void set(boolean level) {
            if (this.level != level) {
                this.level = level;
                for (Listener listener : listeners) {
                    listener.changed();
                }
            }
        }
    }

    abstract static class Gate implements Listener {
        private final Wire a, b;
        final Wire out = new Wire();

        Gate(Wire a, Wire b) {
            this.a = a;
            this.b = b;
            a.listeners.add(this);
            b.listeners.add(this);
        }

        abstract boolean apply(boolean x, boolean y);

        @Override
        public void changed() { out.set(apply(a.get(), b.get())); }
    }

    static Wire and(Wire a, Wire b) {
        return new Gate(a, b) {
            boolean apply(boolean x, boolean y) { return x && y; }
        }.out;
    }

    static Wire or(Wire a, Wire b) {
        return new Gate(a, b) {
            boolean apply(boolean x, boolean y) { return x || y; }
        }.out;
    }

    static Wire xor(Wire a, Wire b) {
        return new Gate(a, b) {
            boolean apply(boolean x, boolean y) { return x != y; }
        }.out;
    }

    static Wire[] adder(Wire[] a, Wire[] b) {
        Wire[] total = new Wire[a.length];
        Wire carry = new Wire();
        for (int i = 0; i < a.length; i++) {
            Wire half = xor(a[i], b[i]);
            total[i] = xor(half, carry);
            carry = or(and(a[i], b[i]), and(half, carry));
        }
        return total;
    }

    static Wire[] bus() {
        Wire[] bus = new Wire[32];
        Arrays.setAll(bus, i -> new Wire());
        return bus;
    }

    static void write(Wire[] bus, long value) {
        for (int i = 0; i < bus.length; i++) {
            bus[i].set((value >> i & 1) != 0);
        }
    }

    static long read(Wire[] bus) {
        long value = 0;
        for (int i = 0; i < bus.length; i++) {
            value |= bus[i].get() ? 1L << i : 0;
        }
        return value;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 250_000);
        Rng rng = new Rng(36);
        Checksum sum = new Checksum();
        Wire[][] inputs = {bus(), bus(), bus()};
        Wire[] total = adder(adder(inputs[0], inputs[1]), inputs[2]);
        for (int i = 0; i < rounds; i++) {
            write(inputs[i % 3], rng.nextLong());
            sum.add(read(total));
        }
        sum.print();
    }
}
