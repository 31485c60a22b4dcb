// Checks that the optimizer removes, and a deoptimization two calls deep.
package hotspots;

public class Checks {
    static int trips = 5;
    int scale = 3;

    static int clamp(int x) { return x < 0 ? 0 : x; }

    static int unwrap(Object o, int x) { return ((Checks) o).scale * clamp(x); }

    static int sum(Checks checks, int from) {
        int sum = 0;
        for (int i = 0; i < trips; i++) sum += checks.scale + unwrap(checks, from ^ i);
        return sum;
    }

    static int tepid(int x) {
        for (int i = 0; i < 1; i++) x++;
        return x;
    }

    public static void main(String[] args) {
        Checks checks = new Checks();
        for (int i = 6000; i >= -1; i--) sum(checks, i);
        for (int i = 0; i < 1000; i++) tepid(i);
    }
}
