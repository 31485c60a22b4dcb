// Unrolled loops that poll only now and then make every trip up to the ends of their counter's range, and let a collection happen.
package optimizer;

public class Strips {
    static volatile boolean started;

    static int up(int from, int to) {
        int hash = 1;
        for (int i = from; i < to; i++) hash = (hash ^ i) * 16777619;
        return hash;
    }

    static int fromZero(int to) {
        int hash = 1;
        for (int i = 0; i <= to; i++) hash = (hash ^ i) * 16777619;
        return hash;
    }

    static long down(long from, long to) {
        long hash = 1;
        for (long i = from; i > to; i--) hash = (hash ^ i) * 16777619;
        return hash;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 100; round++) {
            up(round, 200);
            fromZero(100);
            down(200, round);
        }
        for (int trips : new int[] {0, 3, 4, 5, 4095, 4096, 4099, 4100, 8195, 9000}) {
            System.out.println(up(-5, trips - 5) + " " + up(Integer.MAX_VALUE - trips, Integer.MAX_VALUE)
                + " " + up(Integer.MIN_VALUE, Integer.MIN_VALUE + trips) + " " + fromZero(trips) + " " + fromZero(Integer.MIN_VALUE + trips)
                + " " + down(Long.MIN_VALUE + trips, Long.MIN_VALUE) + " " + down(Long.MAX_VALUE, Long.MAX_VALUE - trips));
        }
        Thread endless = new Thread(() -> {
            started = true;
            down(Long.MAX_VALUE, 0);
        });
        endless.setDaemon(true);
        endless.start();
        while (!started) Thread.yield();
        for (int i = 0; i < 3; i++) System.gc();
        System.out.println("collected");
    }
}
