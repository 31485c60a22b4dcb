// Socket and ServerSocket on the loopback address: data, options, timeouts, resets and closing.
package network;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.net.*;
import java.util.Arrays;
import java.util.Random;

public class Sockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    public static void main(String[] args) throws Exception {
        ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
        attempt("taken", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
        try (Socket client = new Socket(LOOPBACK, server.getLocalPort()); Socket peer = server.accept()) {
            show("ends", peer.getInetAddress(), peer.getLocalAddress(), peer.getPort() == client.getLocalPort());
            options(client);
            exchange(client, peer);
        }
        try (Socket client = new Socket(LOOPBACK, server.getLocalPort()); Socket peer = server.accept()) {
            peer.setSoLinger(true, 0);
            whileBlocked("reset", client.getInputStream()::read, waiter -> peer.close());
            attempt("broken", () -> client.getOutputStream().write(1));
        }
        try (Socket client = new Socket(LOOPBACK, server.getLocalPort()); Socket peer = server.accept()) {
            whileBlocked("read, closed", client.getInputStream()::read, waiter -> client.close());
            show("end", peer.getInputStream().read());
        }
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(LOOPBACK, 0));
            attempt("refused", () -> new Socket(LOOPBACK, deaf.getLocalPort()));
            attempt("refused", () -> new Socket().connect(deaf.getLocalSocketAddress(), 60_000));
        }
        server.setSoTimeout(1);
        attempt("timeout", () -> server.accept());
        server.setSoTimeout(0);
        whileBlocked("accept, closed", server::accept, waiter -> server.close());
    }

    static void options(Socket s) throws Exception {
        show("defaults", s.getTcpNoDelay(), s.getKeepAlive(), s.getSoLinger(), s.getOOBInline(), s.getTrafficClass());
        s.setTcpNoDelay(true);
        s.setKeepAlive(true);
        s.setSoLinger(true, 7);
        s.setTrafficClass(0x10);
        s.setSendBufferSize(20_000);
        s.setReceiveBufferSize(30_000);
        show("options", s.getTcpNoDelay(), s.getKeepAlive(), s.getSoLinger(), s.getTrafficClass(), s.getSendBufferSize(), s.getReceiveBufferSize());
        s.setSoLinger(false, 0);
        s.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE, 33);
        s.setOption(jdk.net.ExtendedSocketOptions.TCP_QUICKACK, true);
        show("extended", s.getSoLinger(), s.getOption(jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE), s.getOption(jdk.net.ExtendedSocketOptions.TCP_QUICKACK));
        attempt("out of range", () -> s.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPCOUNT, -1));
    }

    static void exchange(Socket client, Socket peer) throws Exception {
        peer.setSoTimeout(1);
        attempt("timeout", () -> peer.getInputStream().read());
        peer.setSoTimeout(0);
        peer.setOOBInline(true);
        client.sendUrgentData(9);
        show("urgent", peer.getInputStream().read());
        client.getOutputStream().write(new byte[] {1, 2, 3});
        show("small", peer.getInputStream().read(), peer.getInputStream().available(), peer.getInputStream().readNBytes(2));

        byte[] data = new byte[1 << 20];
        new Random(4).nextBytes(data);
        whileBlocked("large", () -> Arrays.equals(data, peer.getInputStream().readAllBytes()), waiter -> {
            client.getOutputStream().write(data);
            client.shutdownOutput();
        });
    }
}
