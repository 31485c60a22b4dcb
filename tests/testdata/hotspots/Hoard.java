// Runs out of memory twice: out of heap, or with an argument out of metaspace.
package hotspots;

import java.util.ArrayList;
import java.util.List;

public class Hoard {
    static void hoard(boolean classes) {
        List<Object> all = new ArrayList<>();
        while (true) all.add(classes ? Loaders.load() : new long[10_000]);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            try {
                hoard(args.length > 0);
            } catch (OutOfMemoryError e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
