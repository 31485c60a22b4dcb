// Threads that keep making new code hot, and old code wrong, until the code cache has been filled many times over.
package hotspots;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntUnaryOperator;

public class Churn {
    /** Each copy of this class is compiled afresh, and again when a later round takes a new path. */
    public static class Job implements IntUnaryOperator {
        public int applyAsInt(int round) {
            int sum = 0;
            for (int i = 0; i < 3000; i++) sum = sum * 31 + step(i, round);
            return sum;
        }

        static int step(int i, int round) {
            switch (i % 6) {
                case 0: return i + round;
                case 1: return round > 0 ? Integer.toString(i).length() : 1;
                case 2: return new int[] {i, round}[i & 1];
                case 3: return round > 1 ? (int) Math.sqrt(i) : 3;
                case 4: return i / (round + 1);
                default: return i ^ round;
            }
        }
    }

    static class Base { int value() { return 1; } }
    static class Late extends Base { int value() { return 2; } }

    static int trips;
    static Base subject = new Base();

    /** Its last activation sleeps in code that is made invalid, all through the sweeps. */
    static int sleeper(CountDownLatch asleep, CountDownLatch latch) throws InterruptedException {
        int before = subject.value();
        pause(asleep, latch);
        return 10 * before + subject.value();
    }

    /** Its loop keeps it from being inlined, so that its new paths leave the caller's frame compiled. */
    static void pause(CountDownLatch asleep, CountDownLatch latch) throws InterruptedException {
        asleep.countDown();
        while (latch.getCount() > 0) latch.await();
        for (int i = 0; i < 2; i++) trips++;
    }

    static int work(IntUnaryOperator job) {
        int sum = 0;
        for (int round = 0; round < 3; round++) sum += job.applyAsInt(round);
        return sum;
    }

    static void churn(byte[] bytes, int copies, int want) throws Throwable {
        IntUnaryOperator previous = new Job();
        for (int i = 0; i < copies; i++) {
            var job = (IntUnaryOperator) MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().getConstructor().newInstance();
            if (work(job) != want || work(previous) != want) throw new AssertionError("copy " + i);
            if (i % 20 == 0) previous = job;
            Thread.sleep(2); // code goes cold by the clock
        }
    }

    interface Body { void run() throws Throwable; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Throwable e) {
                e.printStackTrace();
                System.exit(1);
            }
        });
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Throwable {
        byte[] bytes;
        try (InputStream in = Churn.class.getResourceAsStream("Churn$Job.class")) {
            bytes = in.readAllBytes();
        }
        CountDownLatch open = new CountDownLatch(0), asleep = new CountDownLatch(1), latch = new CountDownLatch(1);
        for (int i = 0; i < 1000; i++) sleeper(open, open);
        Thread sleeper = start(() -> System.out.println("slept " + sleeper(asleep, latch)));
        asleep.await();
        subject = (Base) Class.forName("hotspots.Churn$Late").getDeclaredConstructor().newInstance();

        int want = work(new Job());
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) threads[i] = start(() -> churn(bytes, Integer.parseInt(args[0]), want));
        for (Thread thread : threads) thread.join();
        latch.countDown();
        sleeper.join();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("CodeCache")) {
                long used = pool.getUsage().getUsed();
                System.out.println("max " + pool.getUsage().getMax() + ", in use " + (0 < used && used <= pool.getPeakUsage().getUsed()));
            }
        }
    }
}
