// Hot loops in which template code cannot simply run on.
package hotspots;

public class Awkward {
    static int total;

    static {
        for (int i = 0; i < 200_000; i++) total += new Awkward().next(i);
    }

    int next(int i) { return total & i; }

    static void throwOnEveryTrip(RuntimeException e) {
        for (int i = 0; i < 200_000; i++) {
            try {
                throw e;
            } catch (RuntimeException caught) {
                total++;
            }
        }
    }

    public static void main(String[] args) { throwOnEveryTrip(new IllegalStateException()); }
}
