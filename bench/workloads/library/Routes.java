package library;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Finds the quickest routes on a map by Dijkstra's method, with a PriorityQueue and maps keyed by records. */
public class Routes {
    record Place(int x, int y) {}

    record Road(Place to, int minutes) {}

    record Arrival(Place place, int minutes) {}

    static int quickest(Map<Place, List<Road>> roads, Place from, Place to) {
        Map<Place, Integer> best = new HashMap<>(Map.of(from, 0));
        PriorityQueue<Arrival> queue = new PriorityQueue<>(Comparator.comparingInt(Arrival::minutes));
        queue.add(new Arrival(from, 0));
        while (!queue.isEmpty()) {
            Arrival arrival = queue.poll();
            if (arrival.place().equals(to)) {
                return arrival.minutes();
            }
            if (arrival.minutes() > best.get(arrival.place())) {
                continue;
            }
            for (Road road : roads.getOrDefault(arrival.place(), List.of())) {
                int minutes = arrival.minutes() + road.minutes();
                if (minutes < best.getOrDefault(road.to(), Integer.MAX_VALUE)) {
                    best.put(road.to(), minutes);
                    queue.add(new Arrival(road.to(), minutes));
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 6_300);
        Rng rng = new Rng(42);
        Checksum sum = new Checksum();
        int side = 30;
        Map<Place, List<Road>> roads = new HashMap<>();
        for (int x = 0; x < side; x++) {
            for (int y = 0; y < side; y++) {
                Place here = new Place(x, y);
                for (Place next : List.of(new Place(x + 1, y), new Place(x, y + 1))) {
                    int minutes = 1 + rng.nextInt(30);
                    roads.computeIfAbsent(here, place -> new ArrayList<>()).add(new Road(next, minutes));
                    roads.computeIfAbsent(next, place -> new ArrayList<>()).add(new Road(here, minutes));
                }
            }
        }
        for (int i = 0; i < rounds; i++) {
            sum.add(quickest(roads, new Place(rng.nextInt(side), rng.nextInt(side)), new Place(rng.nextInt(side), rng.nextInt(side))));
        }
        sum.print();
    }
}
