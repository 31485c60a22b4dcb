package startup;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A few lines of today's Java: records, lambdas, streams, concatenation and formatting. */
public class Report {
    record Sale(String region, String product, int quantity, double price) {
        double total() {
            return quantity * price;
        }
    }

    public static void main(String[] args) {
        List<Sale> sales = List.of(
            new Sale("north", "kettle", 3, 24.5), new Sale("south", "grinder", 1, 89), new Sale("north", "filter", 40, 0.15),
            new Sale("west", "kettle", 2, 24.5), new Sale("south", "beans", 12, 9.75));
        Map<String, Double> totals = sales.stream().collect(Collectors.groupingBy(Sale::region, TreeMap::new, Collectors.summingDouble(Sale::total)));
        totals.forEach((region, total) -> System.out.println(String.format("%-6s %8.2f", region, total)));
        Sale best = sales.stream().filter(s -> s.quantity() > 1).max(Comparator.comparingDouble(Sale::total)).orElseThrow();
        System.out.println("best: " + best + ", of " + sales.stream().map(Sale::product).distinct().count() + " products");
    }
}
