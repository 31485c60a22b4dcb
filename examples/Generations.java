/** The rules of a generational heap, one for each argument. Each is meant for a young generation of 10 MiB, of which eden has 8. */
public class Generations {
    static final int KIB = 1024, MIB = 1024 * KIB, ARRAY_HEADER = 16;

    static Object kept, garbage;

    /** Returns small objects of so many bytes in all. */
    static Object data(int bytes) {
        byte[][] pieces = new byte[bytes / (16 * KIB)][];
        for (int i = 0; i < pieces.length; i++) {
            pieces[i] = new byte[16 * KIB - ARRAY_HEADER];
        }
        return pieces;
    }

    /** Allocates so many bytes of objects that die at once. */
    static void churn(int bytes) {
        for (int i = 0; i < bytes / KIB; i++) {
            garbage = new byte[KIB - ARRAY_HEADER];
        }
    }

    /** Makes two objects that refer to each other, and drops them. */
    static void cycle() {
        Object[] a = {null, data(MIB)}, b = {a, data(MIB)};
        a[0] = b;
        kept = a;
        System.gc();
        kept = null;
    }

    public static void main(String[] args) {
        System.gc(); // makes what the VM's start has left old, so that eden is empty
        switch (args[0]) {
            case "eden" -> {
                kept = data(256 * KIB);
                churn(8 * MIB);
            }
            case "large" -> {
                kept = new byte[4 * MIB];
                System.gc();
            }
            case "age" -> {
                kept = data(256 * KIB);
                churn(24 * MIB);
            }
            case "crowd" -> {
                kept = data(768 * KIB);
                churn(16 * MIB);
            }
            case "guarantee" -> {
                churn(4 * MIB);
                kept = new byte[11 * MIB];
                churn(4 * MIB);
            }
            case "cycle" -> {
                cycle();
                System.gc();
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
