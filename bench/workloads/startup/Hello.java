package startup;

/** Prints one line, so that its time is the VM's start-up and exit. */
public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello, world!");
    }
}
