// Handlers and tests for types that only a class's table can answer for, and a cast that always fails where it is inlined.
package optimizer;

import static support.Rounds.*;

public class DeepHandlers {
    static class Fourth extends RuntimeException {
        Fourth() { super(null, null, false, false); }
    }

    static class Fifth extends Fourth {}
    static class Sixth extends Fifth {}
    static class Seventh extends Sixth {}
    static class Eighth extends Seventh {}
    static class Ninth extends Eighth {}
    static class Tenth extends Ninth {}
    static class LateMatch extends Ninth {}
    static class LateMiss extends Seventh {}

    static int calls;

    static void raise(int depth, RuntimeException e) {
        calls++;
        if (depth > 0) {
            raise(depth - 1, e);
        } else if (e != null) {
            throw e;
        }
    }

    static String inner(int depth, RuntimeException e) {
        try {
            raise(depth, e);
            return "none";
        } catch (Ninth ninth) {
            return "ninth";
        }
    }

    static String sort(int depth, RuntimeException e) {
        calls = 0;
        try {
            return inner(depth, e) + calls;
        } catch (Eighth eighth) {
            return "eighth" + calls;
        } catch (Fourth fourth) {
            return "fourth" + calls;
        }
    }

    static int kinds(Object o) {
        boolean isArray = o instanceof Object[];
        return (o instanceof Eighth ? 1 : 0) + (o instanceof Eighth[] ? 2 : 0) + Boolean.compare(isArray, false) * 4;
    }

    static int orZero(Object o) {
        try {
            return (Integer) o;
        } catch (ClassCastException e) {
            return 0;
        }
    }

    static String orCause(Object o) {
        try {
            return "" + (Integer) o;
        } catch (ClassCastException e) {
            return e.getStackTrace()[0].getMethodName();
        }
    }

    public static void main(String[] args) {
        RuntimeException fifth = new Fifth(), eighth = new Eighth(), tenth = new Tenth();
        while (rounds(HOT)) {
            show("handlers", sort(0, null), sort(0, fifth), sort(5, eighth), sort(0, tenth), sort(5, tenth), sort(1, new Ninth()));
            show("kinds", kinds(null), kinds(fifth), kinds(tenth), kinds(args), kinds(new Tenth[0]), kinds(new int[0]));
            show("casts", orZero("text"), orZero(7), orCause("text"), orCause(7));
        }
        for (int depth : new int[] {5, 0}) {
            System.out.println(sort(depth, new LateMatch()) + " " + sort(depth, new LateMiss()) + " " + kinds(new LateMatch[0][]));
        }
    }
}
