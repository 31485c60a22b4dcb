// The program Sockets, on the older implementation that JDK 17 still offers.
// @flags -Djdk.net.usePlainSocketImpl
package network;

public class LegacySockets {
    public static void main(String[] args) throws Exception {
        Sockets.main(args);
    }
}
