// The sockets of the program Mishaps, on the older implementations that JDK 17 still offers.
// @flags -Djdk.net.usePlainSocketImpl -Djdk.net.usePlainDatagramSocketImpl
// @host qemu lacks the multicast socket options
package network;

public class LegacyMishaps {
    public static void main(String[] args) throws Exception {
        Mishaps.sockets();
    }
}
