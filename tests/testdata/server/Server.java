// A server on the loopback address that takes and returns each kind of resource as it answers: memory in both
// generations and outside the heap, descriptors, threads, classes and their code. It prints its two ports, and runs
// until its standard input ends. Every answer is a checksum of the request's body, which the client verifies.
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.ToIntFunction;
import java.util.zip.*;

public class Server {
    public static class Checksum implements ToIntFunction<byte[]> {
        public int applyAsInt(byte[] body) {
            int sum = 0;
            for (byte b : body) sum = 31 * sum + (b & 0xff);
            return sum;
        }
    }

    interface Route {
        int answer(byte[] body) throws Exception;
    }

    static final Checksum CHECKSUM = new Checksum();
    static final byte[][] SESSIONS = new byte[2000][];

    /** Keeps the body long enough to be promoted. */
    static int session(byte[] body) {
        synchronized (SESSIONS) {
            SESSIONS[ThreadLocalRandom.current().nextInt(SESSIONS.length)] = body;
        }
        return CHECKSUM.applyAsInt(body);
    }

    /** Keeps threads in compiled loops, where a safepoint must catch them. */
    static int sort(byte[] body) {
        TreeMap<Integer, Byte> scattered = new TreeMap<>();
        for (int i = 0; i < body.length; i++) scattered.put(Integer.reverse(i), body[i]);
        byte[] gathered = new byte[body.length];
        scattered.forEach((key, value) -> gathered[Integer.reverse(key)] = value);
        return CHECKSUM.applyAsInt(gathered);
    }

    static int zip(byte[] body) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(body);
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            return CHECKSUM.applyAsInt(in.readAllBytes());
        }
    }

    static int file(byte[] body) throws IOException {
        Path path = Files.write(Files.createTempFile(Path.of("."), "body", null), body);
        ByteBuffer direct = ByteBuffer.allocateDirect(body.length);
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.DELETE_ON_CLOSE)) {
            while (direct.hasRemaining()) channel.read(direct);
        }
        byte[] read = new byte[body.length];
        direct.flip().get(read);
        return CHECKSUM.applyAsInt(read);
    }

    @SuppressWarnings("unchecked")
    static int plugin(byte[] body) throws Exception {
        URL[] path = {Server.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            return ((ToIntFunction<byte[]>) loader.loadClass("Server$Checksum").getConstructor().newInstance()).applyAsInt(body);
        }
    }

    static int thrown(byte[] body) {
        return CompletableFuture.<Integer>supplyAsync(() -> {
            throw new IllegalStateException(Integer.toString(CHECKSUM.applyAsInt(body)));
        }).orTimeout(1, TimeUnit.MINUTES).exceptionally(e -> Integer.valueOf(e.getCause().getMessage())).join();
    }

    static void serve(HttpExchange exchange, Route route) {
        try (exchange) {
            byte[] answer = Integer.toString(route.answer(exchange.getRequestBody().readAllBytes())).getBytes();
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
        } catch (Exception e) {
            e.printStackTrace();
        }
    }

    /** Gives each connection a thread, which reads to the end and answers. */
    static void accept(ServerSocket listener) {
        try {
            while (true) {
                Socket socket = listener.accept();
                new Thread(() -> {
                    try (socket) {
                        socket.getOutputStream().write(Integer.toString(session(socket.getInputStream().readAllBytes())).getBytes());
                    } catch (IOException e) {
                        e.printStackTrace();
                    }
                }).start();
            }
        } catch (IOException e) {
            e.printStackTrace();
        }
    }

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        HttpServer http = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        Map.<String, Route>of("/session", Server::session, "/sort", Server::sort, "/zip", Server::zip,
                "/file", Server::file, "/plugin", Server::plugin, "/thrown", Server::thrown)
            .forEach((path, route) -> http.createContext(path, exchange -> serve(exchange, route)));
        http.setExecutor(Executors.newFixedThreadPool(8));
        http.start();
        ServerSocket plain = new ServerSocket(0, 0, loopback);
        new Thread(() -> accept(plain)).start();

        System.out.println(http.getAddress().getPort() + " " + plain.getLocalPort());
        System.in.readAllBytes();
        System.exit(0);
    }
}
