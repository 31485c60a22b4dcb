// The platform MBean server starts, and every attribute of every bean can be read.
// @flags -Dgreeting=hello -XX:MaxDirectMemorySize=1m
// @gcstress 50000
package management;

import com.sun.management.*;
import java.lang.management.ManagementFactory;
import javax.management.*;

public class Server {
    public static void main(String[] args) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
                }
            }
        }
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().contains("-Dgreeting=hello") + " " + (runtime.getPid() == ProcessHandle.current().pid()));
        System.out.println(runtime.getUptime() > 0 && runtime.getStartTime() <= System.currentTimeMillis());
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);

        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println(system.getTotalMemorySize() + " " + system.getTotalSwapSpaceSize() + " " + system.getAvailableProcessors());
        System.out.println(system.getProcessCpuTime() > 0 && system.getCpuLoad() <= 1 && system.getOpenFileDescriptorCount() >= 3);

        var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : new String[] {"MaxDirectMemorySize", "ObjectAlignmentInBytes", "DisableExplicitGC", "Absent"}) {
            try {
                VMOption option = flags.getVMOption(name);
                System.out.println(option.getName() + " " + option.getValue() + " " + option.getOrigin());
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
