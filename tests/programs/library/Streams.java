// Sequential and parallel streams with their collectors.
// @gcstress 200
package library;

import static support.Rounds.show;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

public class Streams {
    record Item(String name, int group, double price) {}

    public static void main(String[] args) {
        List<Item> items = IntStream.range(0, 2000).mapToObj(i -> new Item("item" + i * 37 % 1000, i % 7, i % 64 / 4d)).toList();
        show("grouped", items.stream().collect(Collectors.groupingBy(Item::group, TreeMap::new, Collectors.summingDouble(Item::price))));
        show("sorted", items.stream().sorted(Comparator.comparingDouble(Item::price).reversed().thenComparing(Item::name))
            .map(Item::name).distinct().limit(5).collect(Collectors.joining(" ")));
        show("flattened", items.stream().flatMapToInt(item -> item.name().chars()).filter(Character::isDigit).asLongStream().sum());
        show("infinite", Stream.iterate(1L, x -> x * 3).dropWhile(x -> x < 100).takeWhile(x -> x < 100_000).toList());
        show("parallel", LongStream.range(0, 20_000).parallel().map(x -> x * x).sum(), items.parallelStream().map(Item::group).toList().hashCode());
    }
}
