// Makes and drops as many loaders as the first argument says, and calls the class of each as often as the second.
package hotspots;

import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

public class Loaders extends ClassLoader {
    public static class Guest implements IntUnaryOperator {
        static final String[] WORDS = {"one", "three"};

        public int applyAsInt(int n) { return WORDS[n & 1].length() + n; }
    }

    static final byte[] GUEST;

    static {
        try (InputStream in = Loaders.class.getResourceAsStream("Loaders$Guest.class")) {
            GUEST = in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    static Class<?> load() { return new Loaders().defineClass(null, GUEST, 0, GUEST.length); }

    static int use(int calls) throws ReflectiveOperationException {
        IntUnaryOperator guest = (IntUnaryOperator) load().getConstructor().newInstance();
        int sum = 0;
        for (int n = 0; n < calls; n++) sum += guest.applyAsInt(n);
        return sum;
    }

    static Map<String, Long> useAndMeasure(int loaders, int calls) throws ReflectiveOperationException {
        for (int i = 0; i < loaders; i++) use(calls);
        System.gc();
        Map<String, Long> used = new TreeMap<>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) used.put(pool.getName(), pool.getUsage().getUsed());
        return used;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        int loaders = Integer.parseInt(args[0]), calls = Integer.parseInt(args[1]);
        Map<String, Long> half = useAndMeasure(loaders / 2, calls), end = useAndMeasure(loaders - loaders / 2, calls);
        for (String pool : end.keySet()) System.out.println(pool + " " + half.get(pool) + ", then " + end.get(pool));
        System.out.println("unloaded " + ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount());
    }
}
