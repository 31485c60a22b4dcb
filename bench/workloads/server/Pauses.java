package server;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Serves requests from a large catalogue, some of which replace an entry, and reports the pauses that it suffers.
 * A pause is a gap between two requests in which a collection was counted, so it includes stopping and starting the thread.
 *
 * <p>The arguments are the live data in MiB, the seconds to run, and how many requests in 1000 replace an entry.
 */
public class Pauses {
    record Offer(int seller, long price, Offer next) {}

    record Entry(String name, byte[] description, Offer offers) {}

    /** About what an entry takes, with compressed references. */
    static final int ENTRY_BYTES = 500;

    static final int SHELF = 4096;
    /** A shorter gap is not worth asking the collectors about. */
    static final long LEAST_GAP = 20_000;

    final SplittableRandom random = new SplittableRandom(1);
    final Entry[][] shelves;
    final int replaced;
    Object response;

    Pauses(int mebibytes, int replaced) {
        this.replaced = replaced;
        shelves = new Entry[(int) Math.max(1, ((long) mebibytes << 20) / ENTRY_BYTES / SHELF)][SHELF];
        for (Entry[] shelf : shelves) {
            for (int i = 0; i < SHELF; i++) {
                shelf[i] = newEntry();
            }
        }
    }

    Entry newEntry() {
        Offer offers = null;
        for (int n = 1 + random.nextInt(7); n > 0; n--) {
            offers = new Offer(random.nextInt(1000), random.nextLong(100_000), offers);
        }
        return new Entry("item-" + random.nextInt(), new byte[100 + random.nextInt(400)], offers);
    }

    void serve() {
        Entry[] shelf = shelves[random.nextInt(shelves.length)];
        int place = random.nextInt(SHELF);
        if (random.nextInt(1000) < replaced) {
            shelf[place] = newEntry();
        }
        Entry entry = shelf[place];
        List<Object> parts = new ArrayList<>(List.of(entry.name(), entry.description().clone()));
        for (Offer offer = entry.offers(); offer != null; offer = offer.next()) {
            parts.add(entry.name() + " from " + offer.seller() + " for " + offer.price());
        }
        response = parts;
    }

    static long collections(List<GarbageCollectorMXBean> collectors) {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    /** Serves for a time, and returns the number of requests. */
    long run(double seconds, List<GarbageCollectorMXBean> collectors, List<Long> pauses) {
        long requests = 0, seen = collections(collectors), last = System.nanoTime();
        for (long end = last + (long) (seconds * 1e9); last < end; requests++) {
            serve();
            long now = System.nanoTime();
            if (now - last >= LEAST_GAP && seen != (seen = collections(collectors))) {
                pauses.add(now - last);
            }
            last = now;
        }
        return requests;
    }

    public static void main(String[] args) {
        int mebibytes = args.length > 0 ? Integer.parseInt(args[0]) : 1024;
        double seconds = args.length > 1 ? Double.parseDouble(args[1]) : 60;
        Pauses server = new Pauses(mebibytes, args.length > 2 ? Integer.parseInt(args[2]) : 100);
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        List<Long> pauses = new ArrayList<>();
        server.run(seconds / 10, collectors, pauses); // to warm up
        pauses.clear();

        long[] before = collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).toArray();
        long requests = server.run(seconds, collectors, pauses);
        System.out.printf(Locale.ROOT, "%.0f requests a second%n", requests / seconds);
        for (int i = 0; i < before.length; i++) {
            System.out.println(collectors.get(i).getName() + ": " + (collectors.get(i).getCollectionCount() - before[i]) + " collections");
        }
        Collections.sort(pauses);
        System.out.printf(Locale.ROOT, "%d pauses, %.1f%% of the time%n", pauses.size(), pauses.stream().mapToLong(n -> n).sum() / seconds / 1e7);
        for (int percent : pauses.isEmpty() ? new int[0] : new int[] {50, 90, 99, 100}) {
            long pause = pauses.get((pauses.size() * percent + 99) / 100 - 1);
            System.out.printf(Locale.ROOT, "%3d%% take at most %.2f ms%n", percent, pause / 1e6);
        }
    }
}
