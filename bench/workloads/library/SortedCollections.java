package library;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Matches orders in a market: TreeMap, PriorityQueue, ArrayDeque and sorting with comparators. */
public class SortedCollections {
    record Order(int id, int time, int price) {}

    static final Comparator<Order> BY_TIME = Comparator.comparingInt(Order::time).thenComparingInt(Order::id);

    /** Fills each buy with the cheapest and oldest offer that it can afford, and returns the offers taken. */
    static List<Order> trade(PriorityQueue<Order> arrivals) {
        TreeMap<Integer, Deque<Order>> offers = new TreeMap<>();
        List<Order> taken = new ArrayList<>();
        while (!arrivals.isEmpty()) {
            Order order = arrivals.poll();
            if (order.id() % 3 != 0) {
                offers.computeIfAbsent(order.price(), price -> new ArrayDeque<>()).add(order);
                continue;
            }
            Map.Entry<Integer, Deque<Order>> best = offers.firstEntry();
            if (best != null && best.getKey() <= order.price()) {
                taken.add(best.getValue().remove());
                if (best.getValue().isEmpty()) {
                    offers.remove(best.getKey());
                }
            }
        }
        return taken;
    }

    public static void main(String[] args) {
        int days = Scale.of(args, 990);
        Rng rng = new Rng(13);
        Checksum sum = new Checksum();
        for (int day = 0; day < days; day++) {
            PriorityQueue<Order> arrivals = new PriorityQueue<>(BY_TIME);
            for (int id = 0; id < 1500; id++) {
                arrivals.add(new Order(id, rng.nextInt(3600), rng.nextInt(500)));
            }
            List<Order> taken = trade(arrivals);
            taken.sort(Comparator.comparingInt(Order::price).reversed().thenComparing(BY_TIME));
            for (Order order : taken) {
                sum.add(order.id());
            }
        }
        sum.print();
    }
}
