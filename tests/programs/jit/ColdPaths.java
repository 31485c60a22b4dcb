// Branches that first run after compilation, and that need classes, fields and constants not yet resolved.
package jit;

import static support.Rounds.show;

import java.util.function.IntSupplier;

public class ColdPaths {
    static class Created { long field = 5; }
    static class Read { static double field = note("Read"); }
    static class Written { static int field = note("Written"); }
    static class Called { static { note("Called"); } static int twice(int x) { return 2 * x; } }
    static class Tested {}
    static class Element {}
    static class Thrown extends RuntimeException {}
    interface Implemented { default int get() { return 9; } }

    static int note(String name) {
        System.out.println("  initializing " + name);
        return 3;
    }

    static double path(int which, long live, Object o) {
        try {
            return live + switch (which) {
                case 1 -> new Created().field;
                case 2 -> Read.field;
                case 3 -> Written.field = 4;
                case 4 -> Called.twice(which);
                case 5 -> o instanceof Tested ? 1 : 2;
                case 6 -> new Element[which][1].length;
                case 7 -> "a literal not used before".length();
                case 8 -> Tested[].class.getName().length();
                case 9 -> new Implemented() {}.get();
                case 10 -> ((IntSupplier) () -> which).getAsInt();
                case 11 -> throw new Thrown();
                default -> 0;
            };
        } catch (Thrown e) {
            return -live;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which < 12; which++) {
            double sum = 0;
            for (int i = 0; i < 6000; i++) sum += path(which == 11 && i > 100 ? 0 : which, i, args);
            show("path", which, sum);
        }
    }
}
