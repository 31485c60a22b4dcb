// Socket channels: selecting, waking up, interrupting, sending a file, and the asynchronous kind.
package network;

import static support.Blocked.whileBlocked;
import static support.Rounds.*;

import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

public class Selectors {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public static void main(String[] args) throws Exception {
        try (var selector = Selector.open(); var server = ServerSocketChannel.open().bind(ANY_PORT); var client = SocketChannel.open()) {
            server.configureBlocking(false);
            client.configureBlocking(false);
            SelectionKey listening = server.register(selector, SelectionKey.OP_ACCEPT);
            show("idle", selector.selectNow(), selector.select(1), server.accept());
            whileBlocked("woken", selector::select, waiter -> selector.wakeup());
            whileBlocked("interrupted", selector::select, Thread::interrupt);
            whileBlocked("called", selector::select, waiter -> client.connect(server.getLocalAddress()));
            SocketChannel peer = server.accept();
            listening.cancel();
            SelectionKey key = client.register(selector, SelectionKey.OP_READ);
            show("connected", client.finishConnect(), client.read(ByteBuffer.allocate(1)));

            show("gathered", peer.write(new ByteBuffer[] {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(3)}));
            show("ready", selector.select(), key.readyOps(), client.read(new ByteBuffer[] {ByteBuffer.allocate(4), ByteBuffer.allocate(4)}));
            try (var file = FileChannel.open(Files.write(Path.of("file"), new byte[20_000]))) {
                show("file", file.transferTo(10, 50_000, client), peer.socket().getInputStream().readNBytes(19_990).length);
            }
            whileBlocked("read", () -> peer.read(ByteBuffer.allocate(1)), Thread::interrupt);
            selector.selectedKeys().clear();
            show("end", selector.select(), client.read(ByteBuffer.allocate(1)));
        }
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT)) {
            whileBlocked("accept", server::accept, Thread::interrupt);
        }
        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT); var client = AsynchronousSocketChannel.open()) {
            var accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            var read = accepted.get().read(ByteBuffer.allocate(8));
            show("asynchronous", client.write(ByteBuffer.allocate(5)).get(), read.get());
        }
    }
}
