package hotspots;

/** Methods to trace, and classes to lay out. */
public class Frames {
    static class Base {
        byte small;
        long large;

        int size() { return 1; }
    }

    static class Derived extends Base {
        short filler;
        Object next;

        @Override int size() { return 2; }

        void added() {}
    }

    static long mix(long a, double b, boolean flag, char c, String text) {
        int[] numbers = new int[3];
        if (a > 2) {
            a += numbers.length;
        }
        return a;
    }

    static synchronized int divide(int a, int b) {
        return a / b;
    }

    static int recover(int b) {
        try {
            return divide(1, b);
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    public static void main(String[] args) {
        System.out.println(mix(5, 0.5, true, 'x', "a\nb") + recover(0) + new Derived().size());
    }
}
