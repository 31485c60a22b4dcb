// Searches poll only between strips of trips. They still stop where they should, also near the ends of a counter's range, while collections move their arrays.
// @gcstress 500
package optimizer;

import static support.Rounds.*;

import support.Threads;

public class Strips {
    static volatile boolean stop;

    static long up(int from, int to, int wanted) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            if (i == wanted) return -sum;
            sum += i;
        }
        return sum;
    }

    static long down(long from, long to, long wanted) {
        long sum = 0, before = 0;
        for (long i = from; i > to && i != wanted; i--) {
            sum = 3 * sum + before;
            before = i;
        }
        return sum;
    }

    static int insert(int[] sorted, int x) {
        int j = sorted.length - 2;
        for (; j >= 0 && sorted[j] > x; j--) sorted[j + 1] = sorted[j];
        sorted[j + 1] = x;
        return j;
    }

    static int insertAmong(int count, int x) {
        int[] sorted = new int[count + 1];
        for (int i = 0; i < count; i++) sorted[i] = i;
        return insert(sorted, x) + sorted[count] + sorted[count / 2];
    }

    public static void main(String[] args) throws InterruptedException {
        while (rounds(WARM)) {
            show("short", up(0, 50, 40), up(0, 30, -1), down(50, 0, 9), down(30, 0, -1), insertAmong(40, 5), insertAmong(40, -1));
        }
        Thread collector = Threads.start(() -> {
            for (int i = 0; i < 20 && !stop; i++) System.gc();
        });
        for (int trips : new int[] {0, 1, 4095, 4096, 4097, 8192, 8193, 20_000}) {
            show("up", up(5, 5 + trips, -1), up(5, 5 + trips, 4101), up(Integer.MAX_VALUE - trips, Integer.MAX_VALUE, 0));
            show("down", down(trips, 0, -1), down(trips, 0, 3), down(Long.MIN_VALUE + trips, Long.MIN_VALUE, 0));
            show("insert", insertAmong(trips, -1), insertAmong(trips, 0), insertAmong(trips, trips / 2));
        }
        stop = true;
        collector.join();
    }
}
