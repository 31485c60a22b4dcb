package intrinsics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times the library's operations that a VM replaces with code of its own, on three sizes of input.
 *
 * <p>The first argument is the scale, which stretches the time spent. Any others choose the operations
 * whose "group/name" contains them. Each line of output has a group, a name, a size, the nanoseconds of
 * a call, and a checksum of the results, or "-" if Java lets them vary.
 */
public final class Suite {
    private static final int ROUNDS = 14, WARM_UP_CALLS = 12_000;
    private static final long SLICE = 3_000_000, WARM_UP_LIMIT = 300_000_000, BATCH = 100_000;

    /** Each operation has a loop of its own, so that it is compiled as it would be in a program. */
    interface Loop {
        void run(Input in) throws Exception;
    }

    private record Operation(String group, String name, boolean exact, Loop loop) {
        long time(Input in, int calls) throws Exception {
            in.start(calls);
            long start = System.nanoTime();
            loop.run(in);
            return System.nanoTime() - start;
        }
    }

    /** The measurement of one operation on one size. */
    private static final class Timing {
        final Operation operation;
        final Input in;
        int batch = 1;
        long spent;
        double best = Double.MAX_VALUE;

        Timing(Operation operation, Input in) {
            this.operation = operation;
            this.in = in;
        }

        void runFor(long slice) throws Exception {
            long nanos = 0, calls = 0;
            do {
                long time = operation.time(in, batch);
                nanos += time;
                calls += batch;
                if (time < BATCH && batch < 1 << 20) { // reading the clock must not count
                    batch *= 2;
                }
            } while (nanos < slice);
            spent += nanos;
            best = Math.min(best, (double) Math.max(nanos, 1) / calls);
        }
    }

    private final List<Operation> operations = new ArrayList<>();
    private String group;

    /** Starts the group of the operations that follow. */
    void group(String name) {
        group = name;
    }

    void add(String name, Loop loop) {
        operations.add(new Operation(group, name, true, loop));
    }

    /** Adds an operation whose last bits Java does not specify. */
    void addInexact(String name, Loop loop) {
        operations.add(new Operation(group, name, false, loop));
    }

    private void choose(List<String> words) {
        operations.removeIf(op -> words.stream().noneMatch(
                word -> (op.group + "/" + op.name).toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT))));
    }

    /** Calls on large inputs are too few to get the callers of an intrinsic compiled, so small ones do that. */
    private static void warmUp(Operation operation, Input[] inputs, double scale) throws Exception {
        operation.time(inputs[2], 1);
        long spent = 0;
        for (int calls = 0; calls < WARM_UP_CALLS * scale && spent < WARM_UP_LIMIT * scale; calls += 20) {
            spent += operation.time(inputs[0], 10) + operation.time(inputs[1], 10);
        }
    }

    private void run(double scale) throws Exception {
        Input[] inputs = {new Input(8), new Input(100), new Input(100_000)};
        List<Timing> timings = new ArrayList<>();
        for (Operation operation : operations) {
            warmUp(operation, inputs, scale);
            for (Input in : inputs) {
                timings.add(new Timing(operation, in));
            }
        }
        // Taking turns gives the compilers time, and spreads a disturbance over many operations.
        long slice = (long) (SLICE * scale);
        for (int round = 1; round < ROUNDS; round++) {
            for (Timing timing : timings) {
                if (timing.spent < 2 * round * slice) { // one whose single call overruns the slice sits out
                    timing.runFor(slice);
                }
            }
        }
        for (Timing timing : timings) {
            Operation op = timing.operation;
            timing.in.clear();
            timing.runFor(slice);
            System.out.printf(Locale.ROOT, "%s %s %d %.3f %s%n",
                    op.group, op.name, timing.in.n, timing.best, op.exact ? timing.in.results() : "-");
        }
    }

    public static void main(String[] args) throws Exception {
        Suite suite = new Suite();
        ArrayOperations.addTo(suite);
        StringOperations.addTo(suite);
        NumberOperations.addTo(suite);
        MathOperations.addTo(suite);
        CodecOperations.addTo(suite);
        if (args.length > 1) {
            suite.choose(Arrays.asList(args).subList(1, args.length));
        }
        suite.run(args.length == 0 ? 1 : Double.parseDouble(args[0]));
    }
}
