// Classes that stay reachable run into MaxMetaspaceSize. Once they are dropped, or only softly held, there is room again.
// @flags -XX:MaxMetaspaceSize=12m
// @gcstress 50000
// @host It defines classes by the ten thousand.
package classes;

import static support.Rounds.attempt;
import static support.Rounds.show;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import support.BytesLoader;

public class MetaspaceLimit {
    static final String NAME = "support.Rounds";
    static final byte[] FILE = BytesLoader.bytesOf(NAME);

    static Class<?> define() { return new BytesLoader("filler", NAME).define(NAME, FILE); }

    static int count;

    static void fill() {
        List<Class<?>> classes = new ArrayList<>();
        for (count = 0; ; count++) classes.add(define());
    }

    static void fillSoftly() {
        List<SoftReference<Class<?>>> classes = new ArrayList<>();
        for (int i = 0; i < 2 * count; i++) classes.add(new SoftReference<>(define()));
    }

    public static void main(String[] args) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Metaspace")) show("limit", pool.getUsage().getMax());
        }
        attempt("softly, a few", MetaspaceLimit::fillSoftly);
        attempt("strongly", MetaspaceLimit::fill);
        show("some fitted", count > 500);
        attempt("softly, twice as many", MetaspaceLimit::fillSoftly);
    }
}
