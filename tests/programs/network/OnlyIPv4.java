// Sockets and addresses, with IPv6 turned off.
// @flags -Djava.net.preferIPv4Stack=true
// @host qemu lacks the multicast socket options
package network;

public class OnlyIPv4 {
    public static void main(String[] args) throws Exception {
        Addresses.main(args);
        Datagrams.main(args);
    }
}
