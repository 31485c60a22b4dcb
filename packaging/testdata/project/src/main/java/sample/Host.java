package sample;

/** Names the VM that runs it. */
public class Host {
    public static String name() {
        return System.getProperty("java.vm.vendor");
    }

    public static void main(String[] args) {
        System.out.println("main on " + name());
    }
}
