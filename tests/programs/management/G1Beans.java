// The collectors and pools have HotSpot's names for G1.
// @flags -XX:+UseG1GC -Xmx64m
// @gcstress 20000
package management;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.TreeSet;

public class G1Beans {
    public static void main(String[] args) {
        System.gc();
        var lines = new TreeSet<String>();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            boolean isFull = collector.getName().contains("Old");
            lines.add(collector.getName() + " " + List.of(collector.getMemoryPoolNames()) + (isFull ? " " + (collector.getCollectionCount() > 0) : ""));
        }
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) {
                lines.add(pool.getName() + " " + new TreeSet<>(List.of(pool.getMemoryManagerNames())) + " " + pool.isUsageThresholdSupported());
            }
        }
        for (String line : lines) {
            System.out.println(line);
        }
    }
}
