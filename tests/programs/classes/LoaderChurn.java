// Threads make and drop classes by the thousand, whose records and code then take each other's places.
// @flags -XX:MetaspaceSize=1m
// @gcstress 20000
package classes;

import static support.Rounds.show;

import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import support.BytesLoader;

public class LoaderChurn {
    static final int THREADS = 2, LOADERS = 1000, CALLS = 60;

    public interface GuestMarker {}

    public static class GuestSum implements IntUnaryOperator, GuestMarker {
        static final List<Integer> STEPS = List.of(1, 2, 3);

        public int applyAsInt(int n) {
            int sum = (Object) STEPS instanceof GuestMarker ? 1000 : "sum".length();
            for (int step : STEPS) sum += step * n;
            return sum;
        }
    }

    public static class GuestCheck implements IntUnaryOperator {
        public int applyAsInt(int n) {
            Object[] things = {this, new GuestCheck[0], "check"};
            return things[n % 3] instanceof GuestMarker || things[n % 3] instanceof GuestCheck[] ? n : -1;
        }
    }

    public static class GuestThrow extends GuestSum {
        public int applyAsInt(int n) {
            try {
                return super.applyAsInt(n) / (n % 20);
            } catch (ArithmeticException e) {
                return 7;
            }
        }
    }

    static final String PREFIX = "classes.LoaderChurn$Guest";
    static final String[] NAMES = {PREFIX + "Sum", PREFIX + "Check", PREFIX + "Throw"};

    static final List<byte[]> FILES = new ArrayList<>();

    static IntUnaryOperator make(int i) throws ReflectiveOperationException {
        Class<?> type = i % 5 == 4
            ? MethodHandles.lookup().defineHiddenClass(FILES.get(i % 3), true).lookupClass()
            : new BytesLoader("churn", PREFIX) {
                @Override
                protected Class<?> findClass(String name) {
                    int known = Arrays.asList(NAMES).indexOf(name);
                    return define(name, FILES.get(known < 0 ? NAMES.length : known));
                }
            }.loadClass(NAMES[i % 3]);
        return (IntUnaryOperator) type.getConstructor().newInstance();
    }

    static int heat(IntUnaryOperator operator) {
        int sum = 0;
        for (int n = 0; n < CALLS; n++) sum = 31 * sum + operator.applyAsInt(n);
        return sum;
    }

    static int churn() throws ReflectiveOperationException {
        IntUnaryOperator[] survivors = new IntUnaryOperator[7];
        int sum = 0;
        for (int i = 0; i < LOADERS; i++) {
            IntUnaryOperator made = make(i), older = survivors[i * i % survivors.length];
            sum = 31 * sum + heat(made) + (older == null ? 0 : older.applyAsInt(i));
            if (i % 11 == 0) survivors[i % survivors.length] = made;
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        for (String name : NAMES) FILES.add(BytesLoader.bytesOf(name));
        FILES.add(BytesLoader.bytesOf(PREFIX + "Marker"));
        int[] sums = new int[THREADS];
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int index = i;
            threads.add(new Thread(() -> {
                try {
                    sums[index] = churn();
                } catch (ReflectiveOperationException e) {
                    throw new AssertionError(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        show("sums", (Object) sums);
        System.gc();
        show("most are unloaded", ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() > THREADS * LOADERS);
    }
}
