// checkcast passes null and subtypes, and otherwise names both classes with their modules and loaders.
// HotSpot itself shortens the message for an array type under -Xcomp, so scripts/hotspot-as-lungo fails that mode.
package types;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class Casts {
    interface I {}
    static class A implements I {}
    static class B extends A {}

    static Object cast(int form, Object o) {
        return switch (form) {
            case 0 -> (A) o;
            case 1 -> (B) o;
            case 2 -> (I) o;
            case 3 -> (String) o;
            case 4 -> (Comparable<?>) o;
            case 5 -> (I[]) o;
            default -> (long[]) o;
        };
    }

    public static void main(String[] args) {
        Object[] objects = {null, new A(), new B(), "text", 1, new B[0], new I[0], new int[0], new long[0]};
        while (rounds(50)) {
            for (int form = 0; form < 7; form++) {
                for (Object o : objects) {
                    try {
                        show("passed", form, cast(form, o) == o);
                    } catch (ClassCastException e) {
                        show("failed", form, e.getMessage());
                    }
                }
            }
        }
    }
}
