// Datagram channels join multicast groups on the loopback interface, and filter their sources. Nothing is sent.
// @host qemu lacks the multicast socket options
package network;

import static support.Rounds.*;

import java.net.*;
import java.nio.channels.DatagramChannel;

public class Groups {
    static void join(ProtocolFamily family, String groupAddress, String loopbackAddress) throws Exception {
        InetAddress group = InetAddress.getByName(groupAddress), loopback = InetAddress.getByName(loopbackAddress);
        NetworkInterface lo = NetworkInterface.getByInetAddress(loopback);
        try (var channel = DatagramChannel.open(family).bind(new InetSocketAddress(loopback, 0))) {
            show("interface", channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, lo).getOption(StandardSocketOptions.IP_MULTICAST_IF));
            var everyone = channel.join(group, lo);
            show("blocked", everyone.block(loopback).unblock(loopback));
            everyone.drop();
            var one = channel.join(group, lo, loopback);
            show("one source", one);
            one.drop();
        }
    }

    public static void main(String[] args) {
        attempt("IPv4", () -> join(StandardProtocolFamily.INET, "239.1.2.3", "127.0.0.1"));
        attempt("IPv6", () -> join(StandardProtocolFamily.INET6, "ff01::1234", "::1"));
    }
}
