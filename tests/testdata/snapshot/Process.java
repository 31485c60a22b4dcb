// Prints all that it can find out about its process.
package snapshot;

import java.io.File;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.util.*;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

public class Process {
    record Point(double x, int y) {}

    static void show(String name, Object... values) {
        System.out.println(name + " " + Arrays.deepToString(values));
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("greet")) {
            System.out.println("hello " + Stream.of(1, 2).reduce(0, Integer::sum));
            return;
        }
        // The library reads these when it first needs them.
        System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "11");
        int[] comparisons = {0};
        Arrays.sort(new Integer[] {9, 8, 7, 6, 5, 4, 3, 2, 1}, (a, b) -> a - b + 0 * comparisons[0]++);
        show("late properties", comparisons[0], ForkJoinPool.getCommonPoolParallelism());

        System.getProperties().forEach(Process::property);
        show("environment", new TreeMap<>(System.getenv()));
        show("folder", new File("x").getAbsolutePath(), Path.of("").toRealPath(), Path.of("y").toUri(), new File("classes").isDirectory());
        show("class path", Process.class.getResource("Process.class"), Process.class.getProtectionDomain().getCodeSource().getLocation());
        show("locale", Locale.getDefault(), Locale.getDefault(Locale.Category.FORMAT), Locale.getDefault(Locale.Category.DISPLAY));
        show("text", "title".toUpperCase(), String.format("%,.2f%n", 12345.678), NumberFormat.getInstance().format(0.5), new Point(0.5, 1));
        show("encoding", Charset.defaultCharset(), "é€", "é€".getBytes(), System.lineSeparator().length());
        show("time", TimeZone.getDefault().getID(), ZoneId.systemDefault(), new Date(0));
        show("limits", Runtime.getRuntime().maxMemory(), Runtime.getRuntime().availableProcessors(), fits(2 << 20));
        show("assertions", Process.class.desiredAssertionStatus(), String.class.desiredAssertionStatus());
        show("modules", ModuleLayer.boot().modules().stream().map(Module::getName).sorted().toList());
        show("edges", String.class.getModule().isOpen("java.lang", Process.class.getModule()),
            java.sql.Date.class.getModule().canRead(java.beans.Beans.class.getModule()));
        Thread main = Thread.currentThread();
        show("main", main, main.getId(), main.getContextClassLoader().getName(), main.getThreadGroup().activeCount(), new Thread().getName());
        Thread.getAllStackTraces().keySet().stream().sorted(Comparator.comparing(Thread::getId)).forEach(t -> show("thread", t, t.getId(),
            t.isDaemon(), t.getContextClassLoader() == null));
        show("input", System.in.readAllBytes(), System.console(), ProcessHandle.current().children().count());
        System.err.println("standard error é");
    }

    static void property(Object name, Object value) {
        show("property", name, value);
    }

    static boolean fits(int directBytes) {
        try {
            return ByteBuffer.allocateDirect(directBytes).isDirect();
        } catch (OutOfMemoryError e) {
            return false;
        }
    }
}
