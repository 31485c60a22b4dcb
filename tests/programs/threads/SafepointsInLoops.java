// Collections finish while other threads spin in loops that neither call nor allocate.
// @gcstress 500
package threads;

import static support.Rounds.show;

import support.Garbage;
import support.Threads;

public class SafepointsInLoops {
    static volatile boolean stop;

    public static void main(String[] args) throws InterruptedException {
        Threads.daemon(() -> { for (;;) {} });
        Thread checker = Threads.start(() -> {
            // The array moves under the loop, which must keep finding it.
            int[] cells = new int[4];
            int trips = 0;
            do {
                cells[trips++ & 3]++;
            } while (!stop);
            show("lost updates", trips - cells[0] - cells[1] - cells[2] - cells[3]);
        });
        for (int i = 0; i < 4; i++) {
            Thread.sleep(5);
            Garbage.churn(1);
            System.gc();
        }
        stop = true;
        checker.join();
    }
}
