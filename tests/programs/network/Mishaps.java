// What sockets and channels report when they are misused, refused or reset, on the loopback address.
// @host qemu words some of the kernel's errors otherwise
package network;

import static java.net.StandardSocketOptions.*;
import static jdk.net.ExtendedSocketOptions.*;
import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.concurrent.ExecutionException;

public class Mishaps {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    static ByteBuffer room(int size) { return ByteBuffer.allocate(size); }

    static void await(SelectableChannel channel, int operation) throws Exception {
        try (Selector selector = Selector.open()) {
            channel.configureBlocking(false).register(selector, operation);
            selector.select();
        }
    }

    public static void main(String[] args) throws Exception {
        streams();
        datagrams();
        options();
        sockets();
    }

    static void streams() throws Exception {
        try (var server = ServerSocketChannel.open().bind(ANY_PORT); var deaf = SocketChannel.open().bind(ANY_PORT)) {
            attempt("taken", () -> SocketChannel.open().bind(server.getLocalAddress()));
            attempt("refused", () -> SocketChannel.open(deaf.getLocalAddress()));
            attempt("port 0", () -> SocketChannel.open(ANY_PORT));
            attempt("refused later", () -> {
                var channel = SocketChannel.open();
                channel.configureBlocking(false);
                channel.connect(deaf.getLocalAddress());
                await(channel, SelectionKey.OP_CONNECT);
                return channel.finishConnect();
            });
            try (var channel = AsynchronousSocketChannel.open()) {
                channel.connect(deaf.getLocalAddress()).get();
            } catch (ExecutionException e) {
                show("refused asynchronously", e.getCause());
            }
            for (int way = 0; way < 4; way++) {
                try (var client = SocketChannel.open(server.getLocalAddress())) {
                    server.accept().setOption(SO_LINGER, 0).close();
                    await(client, SelectionKey.OP_READ);
                    switch (way) {
                        case 0 -> attempt("reset read", () -> client.read(room(1)));
                        case 1 -> attempt("reset scatter", () -> client.read(new ByteBuffer[] {room(1), room(1)}));
                        case 2 -> attempt("reset write", () -> client.write(room(1)));
                        case 3 -> attempt("reset gather", () -> client.write(new ByteBuffer[] {room(1), room(1)}));
                    }
                    attempt("then write", () -> client.write(room(1)));
                    attempt("then urgent", () -> client.socket().sendUrgentData(1));
                    attempt("then available", () -> client.socket().getInputStream().available());
                    attempt("then shut down", () -> client.shutdownInput().shutdownOutput().isOpen());
                }
            }
            try (var client = SocketChannel.open(server.getLocalAddress()); var peer = server.accept()) {
                client.setOption(SO_SNDBUF, 1);
                whileBlocked("write, shut down", () -> client.write(room(1 << 23)) < 1 << 23, waiter -> client.shutdownOutput());
                whileBlocked("read, shut down", () -> client.read(room(1)), waiter -> client.shutdownInput());
            }
        }
    }

    static void datagrams() throws Exception {
        try (var a = DatagramChannel.open().bind(ANY_PORT); var b = DatagramChannel.open().bind(ANY_PORT)) {
            attempt("too long", () -> a.send(room(70_000), b.getLocalAddress()));
            attempt("port 0", () -> a.send(room(1), ANY_PORT));
            a.connect(b.getLocalAddress());
            b.connect(a.getLocalAddress());
            attempt("too long, connected", () -> a.write(room(70_000)));
            attempt("too long, gathered", () -> a.write(new ByteBuffer[] {room(40_000), room(40_000)}));
            a.socket().send(new DatagramPacket(new byte[0], 0));
            a.write(room(3));
            show("empty", b.read(room(2)));
            b.configureBlocking(false);
            attempt("next", () -> b.read(new ByteBuffer[] {room(1), room(1)}));
            b.disconnect().connect(b.getLocalAddress()); // now it refuses what a sends
            a.write(room(1));
            attempt("unreachable read", () -> a.read(room(1)));
            a.write(room(1));
            attempt("unreachable write", () -> a.write(room(1)));
            a.write(room(1));
            attempt("unreachable receive", () -> a.receive(room(1)));
            a.write(room(1));
            attempt("unreachable scatter", () -> a.read(new ByteBuffer[] {room(1), room(1)}));
        }
    }

    static void options() throws Exception {
        try (var stream = SocketChannel.open(); var datagram = DatagramChannel.open(); var four = DatagramChannel.open(StandardProtocolFamily.INET)) {
            for (NetworkChannel channel : new NetworkChannel[] {stream, datagram, four}) {
                for (int size : new int[] {0, 1, 5001}) {
                    show("buffers", channel.setOption(SO_RCVBUF, size).getOption(SO_RCVBUF), channel.setOption(SO_SNDBUF, size).getOption(SO_SNDBUF));
                }
                show("service", channel.setOption(IP_TOS, 0xff).getOption(IP_TOS), channel.setOption(IP_TOS, 3).getOption(IP_TOS));
                show("queue", channel.getOption(SO_INCOMING_NAPI_ID));
            }
            show("hops", four.getOption(IP_MULTICAST_TTL), four.setOption(IP_MULTICAST_TTL, 255).getOption(IP_MULTICAST_TTL), four.getOption(IP_MULTICAST_IF));
            show("linger", stream.setOption(SO_LINGER, 1 << 20).getOption(SO_LINGER));
            attempt("idle", () -> stream.setOption(TCP_KEEPIDLE, 0));
            attempt("interval", () -> stream.setOption(TCP_KEEPINTERVAL, 1 << 20));
        }
        try (var local = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            thrown("no peer", () -> local.getOption(SO_PEERCRED));
            attempt("no path", () -> local.connect(UnixDomainSocketAddress.of("missing")));
        }
        for (int length = 106; length <= 108; length++) {
            var address = UnixDomainSocketAddress.of("s".repeat(length));
            attempt("path of " + length, () -> SocketChannel.open(StandardProtocolFamily.UNIX).bind(address).getLocalAddress().equals(address));
        }
    }

    /** These have an older implementation too. */
    static void sockets() throws Exception {
        attempt("port 0", () -> new Socket(LOOPBACK, 0));
        try (var server = new ServerSocket(0, 1, LOOPBACK); var client = new Socket(LOOPBACK, server.getLocalPort())) {
            attempt("taken", () -> new Socket().bind(server.getLocalSocketAddress()));
            client.setReceiveBufferSize(1);
            client.setTrafficClass(0xff);
            show("small", client.getReceiveBufferSize(), client.getTrafficClass(), client.getReuseAddress(), server.getReuseAddress());
            try (var peer = server.accept()) {
                peer.setSoLinger(true, 0);
            }
            attempt("reset", () -> client.getInputStream().read());
            attempt("again", () -> client.getInputStream().read());
            attempt("available", () -> client.getInputStream().available());
            attempt("urgent", () -> client.sendUrgentData(1));
            attempt("shut down", () -> client.shutdownOutput());
        }
        try (var server = new ServerSocket(0, 1, LOOPBACK); var client = new Socket(LOOPBACK, server.getLocalPort()); var peer = server.accept()) {
            client.setSendBufferSize(1);
            whileBlocked("write, closed", () -> {
                client.getOutputStream().write(new byte[1 << 23]);
                return "written";
            }, waiter -> client.close());
        }
        try (var a = new MulticastSocket(ANY_PORT); var b = new DatagramSocket(0, LOOPBACK)) {
            attempt("taken", () -> new DatagramSocket(b.getLocalSocketAddress()));
            attempt("port 0", () -> a.send(new DatagramPacket(new byte[1], 1, ANY_PORT)));
            b.connect(b.getLocalSocketAddress());
            a.connect(b.getLocalSocketAddress());
            a.send(new DatagramPacket(new byte[1], 1));
            attempt("unreachable", () -> a.send(new DatagramPacket(new byte[1], 1)));
            a.setTrafficClass(0xff);
            show("options", a.getTrafficClass(), a.getInterface().getHostAddress(), a.getLoopbackMode(), a.getReuseAddress());
            a.setInterface(LOOPBACK);
            show("interface", a.getInterface().getHostAddress(), a.getNetworkInterface());
        }
    }
}
