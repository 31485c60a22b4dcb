package hotspots;

/** Gives the compiler something of everything to report. An argument makes it spin for that many milliseconds. */
public class Busy {
    static class Shape {
        int sides() { return 0; }
    }

    static class Square extends Shape {
        @Override int sides() { return 4; }
    }

    static int twice(int x) { return 2 * x; }

    static int sum(int n) {
        int total = 0;
        for (int i = 0; i < n; i++) {
            total += twice(i);
        }
        return total;
    }

    static int seldom() { return 1; }

    static int count(Shape shape, int n) throws Exception {
        int total = 0;
        for (int i = 0; i < n; i++) {
            total += shape.sides();
            if (i % 100 == 0) {
                shape = next(i == n / 2, shape);
            }
        }
        return total;
    }

    static Shape next(boolean change, Shape shape) throws Exception {
        return (Shape) Class.forName(change ? "hotspots.Busy$Square" : shape.getClass().getName()).getDeclaredConstructor().newInstance();
    }

    static void spin(long millis) {
        for (long end = System.nanoTime() + millis * 1_000_000; System.nanoTime() < end; ) {
            sum(100_000);
        }
    }

    public static void main(String[] args) throws Exception {
        int total = sum(10_000) + count(new Shape(), 20_000);
        for (int i = 0; i < 7; i++) {
            total += seldom();
        }
        System.gc();
        System.out.println(total);
        if (args.length > 0) {
            Thread worker = new Thread("spinner") {
                @Override public void run() { spin(Long.parseLong(args[0])); }
            };
            worker.start();
            worker.join();
        }
    }
}
