package alloc;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Cleans sensor readings through a chain of iterators, with Optional and boxed numbers at each step. */
public class Readings {
    record Pair<A, B>(A first, B second) {}

    static <T> Iterable<T> generate(Supplier<Supplier<Optional<T>>> start) {
        return () -> new Iterator<>() {
            private final Supplier<Optional<T>> source = start.get();
            private Optional<T> next = source.get();

            public boolean hasNext() { return next.isPresent(); }

            public T next() {
                T value = next.orElseThrow();
                next = source.get();
                return value;
            }
        };
    }

    static <T, R> Iterable<R> keep(Iterable<T> items, Function<T, Optional<R>> convert) {
        return generate(() -> {
            Iterator<T> source = items.iterator();
            return () -> {
                while (source.hasNext()) {
                    Optional<R> result = convert.apply(source.next());
                    if (result.isPresent()) {
                        return result;
                    }
                }
                return Optional.empty();
            };
        });
    }

    static <A, B> Iterable<Pair<A, B>> zip(Iterable<A> left, Iterable<B> right) {
        return generate(() -> {
            Iterator<A> a = left.iterator();
            Iterator<B> b = right.iterator();
            return () -> a.hasNext() && b.hasNext() ? Optional.of(new Pair<>(a.next(), b.next())) : Optional.empty();
        });
    }

    static Optional<Double> celsius(Integer raw, int limit) {
        return Optional.ofNullable(raw).filter(value -> value < limit).map(value -> value / 16.0 - 40);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 18_000);
        Rng rng = new Rng(39);
        Checksum sum = new Checksum();
        List<Integer> raw = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            raw.add(rng.nextInt(20) == 0 ? null : rng.nextInt(2048));
            times.add(1_000_000L + 60 * i + rng.nextInt(10));
        }
        for (int round = 0; round < rounds; round++) {
            int limit = 1800 + round % 200;
            Iterable<Pair<Long, Double>> valid =
                    keep(zip(times, raw), pair -> celsius(pair.second(), limit).map(degrees -> new Pair<>(pair.first(), degrees)));
            Optional<Pair<Long, Double>> previous = Optional.empty();
            Double degreeSeconds = 0.0;
            for (Pair<Long, Double> reading : valid) {
                degreeSeconds += previous.map(p -> (reading.first() - p.first()) * p.second()).orElse(0.0);
                previous = Optional.of(reading);
            }
            sum.add(degreeSeconds);
        }
        sum.print();
    }
}
