// Unix-domain sockets: names, data and the peer's credentials.
package network;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

public class UnixDomain {
    public static void main(String[] args) throws Exception {
        var address = UnixDomainSocketAddress.of("@socket");
        attempt("missing", () -> SocketChannel.open(address));
        attempt("too long", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(107))));
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
             var client = SocketChannel.open(address); var peer = server.accept()) {
            show("names", Files.exists(address.getPath()), server.getLocalAddress(), client.getLocalAddress(), peer.getRemoteAddress());
            show("data", client.write(ByteBuffer.allocate(3)), peer.read(ByteBuffer.allocate(9)));
            show("user", peer.getOption(jdk.net.ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(address.getPath())));
            attempt("taken", () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
            whileBlocked("closed", server::accept, waiter -> server.close());
        }
        attempt("abandoned", () -> SocketChannel.open(address));
        show("inherited", System.inheritedChannel());
    }
}
