// DatagramSocket and MulticastSocket on the loopback interface.
// @host qemu lacks the multicast socket options
package network;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.net.*;

public class Datagrams {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    static DatagramPacket packet(String text, DatagramSocket to) {
        return new DatagramPacket(text.getBytes(), 1, text.length() - 1, to.getLocalSocketAddress());
    }

    static String receive(DatagramSocket socket, DatagramSocket from) throws Exception {
        DatagramPacket packet = new DatagramPacket("......".getBytes(), 1, 4);
        socket.receive(packet);
        return new String(packet.getData()) + packet.getLength() + packet.getAddress() + (packet.getPort() == from.getLocalPort());
    }

    public static void main(String[] args) throws Exception {
        try (DatagramSocket a = new DatagramSocket(0, LOOPBACK); DatagramSocket b = new DatagramSocket(0, LOOPBACK)) {
            a.send(packet("-truncated", b));
            a.send(packet("-", b));
            show("received", receive(b, a), receive(b, a));
            whileBlocked("awaited", () -> receive(b, a), waiter -> a.send(packet("-hi", b)));
            attempt("too long", () -> a.send(packet("x".repeat(70_000), b)));

            b.connect(b.getLocalSocketAddress()); // now it refuses what a sends
            a.connect(b.getLocalSocketAddress());
            a.send(packet("-lost", b));
            attempt("unreachable", () -> receive(a, b));
            a.disconnect();
            b.disconnect();
            b.send(packet("-ok", a));
            show("disconnected", receive(a, b), a.getBroadcast());

            a.setSoTimeout(1);
            attempt("timeout", () -> receive(a, b));
            whileBlocked("closed", () -> receive(b, a), waiter -> b.close());
        }
        try (MulticastSocket member = new MulticastSocket(new InetSocketAddress(LOOPBACK, 0))) {
            NetworkInterface lo = NetworkInterface.getByInetAddress(LOOPBACK);
            show("defaults", member.getTimeToLive(), member.getOption(StandardSocketOptions.IP_MULTICAST_LOOP), member.getNetworkInterface().getIndex());
            member.setTimeToLive(200);
            member.setOption(StandardSocketOptions.IP_MULTICAST_LOOP, false);
            member.setNetworkInterface(lo);
            show("options", member.getTimeToLive(), member.getOption(StandardSocketOptions.IP_MULTICAST_LOOP), member.getNetworkInterface());
            var group = new InetSocketAddress(InetAddress.getByAddress(new byte[] {(byte) 239, 1, 2, 3}), 0);
            member.joinGroup(group, lo);
            thrown("joined already", () -> member.joinGroup(group, lo));
            member.leaveGroup(group, lo);
            thrown("left already", () -> member.leaveGroup(group, lo));
        }
    }
}
