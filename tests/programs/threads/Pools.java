// Thread pools, scheduled tasks, fork/join and futures.
// @gcstress 200
package threads;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

public class Pools {
    static final class Sum extends RecursiveTask<Long> {
        final int from, to;

        Sum(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override protected Long compute() {
            if (to - from == 1) return (long) from * from;
            Sum left = new Sum(from, (from + to) / 2);
            left.fork();
            return new Sum(left.to, to).compute() + left.join();
        }
    }

    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(3);
        List<Future<Integer>> futures = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            int n = i;
            futures.add(pool.submit(() -> n * n));
        }
        int sum = 0;
        for (Future<Integer> future : futures) sum += future.get();
        show("tasks", sum, pool.schedule(() -> "delayed", 5, TimeUnit.MILLISECONDS).get());
        attempt("failed task", () -> pool.submit(() -> 1 / args.length).get());
        show("composed", CompletableFuture.supplyAsync(() -> 6, pool).thenCombine(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b).get());
        pool.shutdown();
        show("terminated", pool.awaitTermination(1, TimeUnit.HOURS));
        show("fork/join", new ForkJoinPool(3).invoke(new Sum(0, 5000)));
    }
}
