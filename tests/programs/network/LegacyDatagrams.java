// The program Datagrams, on the older implementation that JDK 17 still offers.
// @flags -Djdk.net.usePlainDatagramSocketImpl
// @host qemu lacks the multicast socket options
package network;

public class LegacyDatagrams {
    public static void main(String[] args) throws Exception {
        Datagrams.main(args);
    }
}
