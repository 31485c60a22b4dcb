// -XX:+ExitOnOutOfMemoryError ends the program before any handler runs.
// @flags -Xmx16m -XX:+ExitOnOutOfMemoryError
// @exit 3
package management;

public class ExitOnOutOfMemory {
    public static void main(String[] args) {
        try {
            System.out.println(new byte[64 << 20].length);
        } finally {
            System.out.println("unreachable");
        }
    }
}
