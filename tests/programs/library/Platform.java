// What the VM says of the machine, the clock and itself.
// @flags -Xmx64m -XX:ActiveProcessorCount=7 -Dempty
// @host it prints the architecture and the JDK's folder
package library;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;

public class Platform {
    public static void main(String[] args) {
        for (String name : ("empty os.name os.arch os.version file.encoding native.encoding file.separator path.separator java.home "
                + "java.io.tmpdir user.name user.home user.language user.country java.class.version java.vm.specification.version "
                + "sun.arch.data.model sun.cpu.endian sun.boot.library.path sun.java.command").split(" ")) {
            System.out.println(name + "=" + System.getProperty(name));
        }
        System.out.println(Locale.getDefault() + " " + ZoneId.systemDefault() + " " + System.mapLibraryName("x"));
        Runtime runtime = Runtime.getRuntime();
        System.out.println("processors: " + runtime.availableProcessors());
        System.out.println("memory: " + (runtime.freeMemory() <= runtime.totalMemory()) + " " + (runtime.maxMemory() + (4 << 20) >> 23));
        long before = System.currentTimeMillis(), now = Instant.now().toEpochMilli(), after = System.currentTimeMillis();
        System.out.println("clocks agree: " + (before <= now && now <= after));
        try {
            System.loadLibrary("absent");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage().split(":")[0]);
        }
    }
}
