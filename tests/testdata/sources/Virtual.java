import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

public class Virtual {
    static final ScopedValue<Integer> NUMBER = ScopedValue.newInstance();

    public static void main(String[] args) {
        var allStarted = new CountDownLatch(1000);
        var sum = new AtomicInteger();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 1000; i++) {
                int number = i;
                executor.submit(() -> {
                    allStarted.countDown();
                    allStarted.await();
                    ScopedValue.where(NUMBER, number).run(() -> sum.addAndGet(Thread.currentThread().isVirtual() ? NUMBER.get() + NUMBER.get() : -1));
                    return null;
                });
            }
        }
        System.out.println(sum);
    }
}
