package library;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Reports on sales with stream pipelines: filters, maps, grouping, sorting and reductions. */
public class Streams {
    record Item(String product, int quantity, int price) {
        long total() {
            return (long) quantity * price;
        }
    }

    record Sale(int region, List<Item> items) {}

    static Sale sale(String[] products, Rng rng) {
        List<Item> items = IntStream.range(0, 1 + rng.nextInt(4))
                .mapToObj(i -> new Item(products[rng.nextInt(products.length)], 1 + rng.nextInt(9), rng.nextInt(500)))
                .toList();
        return new Sale(rng.nextInt(12), items);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 4600);
        Rng rng = new Rng(15);
        String[] products = rng.words(60);
        List<Sale> sales = IntStream.range(0, 500).mapToObj(i -> sale(products, rng)).toList();
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            int closed = round % 12;
            Map<String, Long> revenue = sales.stream()
                    .filter(sale -> sale.region() != closed)
                    .flatMap(sale -> sale.items().stream())
                    .collect(Collectors.groupingBy(Item::product, Collectors.summingLong(Item::total)));
            String bestSellers = revenue.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                            .thenComparing(Map.Entry.comparingByKey()))
                    .limit(5)
                    .map(Map.Entry::getKey)
                    .collect(Collectors.joining(","));
            sum.add(bestSellers.hashCode());
            sum.add(sales.stream().mapToInt(sale -> sale.items().stream().mapToInt(Item::quantity).sum())
                    .distinct().count());
            sum.add(IntStream.rangeClosed(1, 2000).filter(n -> n % 12 != closed).mapToLong(n -> (long) n * n).sum());
        }
        sum.print();
    }
}
