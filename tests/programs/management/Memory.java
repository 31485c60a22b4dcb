// The memory and collector beans, with their notifications. lungo's have the names of the serial collector's.
// @flags -XX:+UseSerialGC -Xmx64m
// @gcstress 20000
package management;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class Memory {
    static byte[] kept;

    public static void main(String[] args) throws Exception {
        MemoryPoolMXBean tenured = null;
        var pools = new ArrayList<>(ManagementFactory.getMemoryPoolMXBeans());
        pools.sort(Comparator.comparing(MemoryPoolMXBean::getName));
        for (MemoryPoolMXBean pool : pools) {
            if (pool.getType() != MemoryType.HEAP) continue;
            System.out.println(pool.getName() + " " + new TreeSet<>(List.of(pool.getMemoryManagerNames())) + " " + pool.isUsageThresholdSupported()
                    + " " + pool.isCollectionUsageThresholdSupported() + " " + (pool.getUsage().getUsed() <= pool.getPeakUsage().getUsed()));
            tenured = pool;
        }
        BlockingQueue<String> collections = new LinkedBlockingQueue<>(), thresholds = new LinkedBlockingQueue<>();
        GarbageCollectorMXBean full = null;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(collector.getName() + " " + List.of(collector.getMemoryPoolNames()));
            full = collector;
        }
        ((NotificationEmitter) full).addNotificationListener((notification, handback) -> {
            var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
            if (info.getGcCause().equals("System.gc()")) {
                collections.add(info.getGcName() + ": " + info.getGcAction() + ", kept " + (info.getGcInfo().getMemoryUsageAfterGc().get("Tenured Gen").getUsed() >= kept.length));
            }
        }, null, null);
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        ((NotificationEmitter) memory).addNotificationListener((notification, handback) -> thresholds.add(notification.getType()), null, null);
        tenured.setCollectionUsageThreshold(12 << 20);

        kept = new byte[16 << 20];
        long count = full.getCollectionCount();
        memory.gc();
        System.out.println(collections.take());
        System.out.println(thresholds.take() + " " + tenured.isCollectionUsageThresholdExceeded());
        System.out.println(full.getCollectionCount() > count && ((com.sun.management.GarbageCollectorMXBean) full).getLastGcInfo().getId() > count);
        MemoryUsage heap = memory.getHeapMemoryUsage();
        System.out.println(heap.getUsed() >= kept.length && heap.getMax() == Runtime.getRuntime().maxMemory() && memory.getNonHeapMemoryUsage().getUsed() > 0);
    }
}
