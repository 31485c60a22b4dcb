// The name localhost, and the loopback interface.
package network;

import static support.Rounds.*;

import java.net.*;
import java.util.Collections;

public class Addresses {
    public static void main(String[] args) throws Exception {
        show("localhost", (Object[]) InetAddress.getAllByName("localhost"));
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        NetworkInterface lo = NetworkInterface.getByInetAddress(loopback);
        show("lo", lo, lo.getIndex(), lo.isUp(), lo.isLoopback(), lo.isPointToPoint(), lo.isVirtual(), lo.supportsMulticast(),
            lo.getMTU(), lo.getHardwareAddress(), lo.getParent(), lo.getSubInterfaces().hasMoreElements());
        show("addresses", Collections.list(lo.getInetAddresses()), lo.getInterfaceAddresses());
        show("found", lo.equals(NetworkInterface.getByName(lo.getName())), lo.equals(NetworkInterface.getByIndex(lo.getIndex())),
            Collections.list(NetworkInterface.getNetworkInterfaces()).contains(lo));
        show("not found", NetworkInterface.getByName("none"), NetworkInterface.getByIndex(Integer.MAX_VALUE),
            NetworkInterface.getByInetAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 2})));
        thrown("IPv6", () -> {
            try (var server = new ServerSocket(0, 1, InetAddress.getByName("::1"));
                 var client = new Socket(server.getInetAddress(), server.getLocalPort()); var peer = server.accept()) {
                show("IPv6", peer.getInetAddress(), client.getLocalAddress());
            }
        });
    }
}
