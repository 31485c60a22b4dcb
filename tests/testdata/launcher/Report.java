// Prints what the command line gave it.
package launcher;

import java.util.List;

public class Report {
    public static void main(String[] args) {
        System.out.println("arguments " + List.of(args));
        for (String name : List.of("greeting", "empty", "java.class.path", "user.dir")) {
            System.out.println(name + " = " + System.getProperty(name));
        }
        try {
            assert false : "enabled";
            System.out.println("assertions disabled");
        } catch (AssertionError e) {
            System.out.println("assertions " + e.getMessage());
        }
        System.out.println("assertions in the JDK " + String.class.desiredAssertionStatus());
        System.out.println("boot loader " + (Report.class.getClassLoader() == null) + ", " + Report.class.getPackage());
        System.out.println("java.lang open " + String.class.getModule().isOpen("java.lang", Report.class.getModule()));
        System.out.println("time zone " + java.util.TimeZone.getDefault().getID());
    }
}
