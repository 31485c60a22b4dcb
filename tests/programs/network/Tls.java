// TLS 1.2 and 1.3 on the loopback address, with a key that the JDK's keytool makes from SecureRandom.
// @flags --add-exports=java.base/sun.security.tools.keytool=ALL-UNNAMED
// @gcstress 100000
package network;

import java.io.*;
import java.net.InetAddress;
import java.security.*;
import java.util.Arrays;
import javax.net.ssl.*;

public class Tls {
    public static void main(String[] args) throws Exception {
        byte[] one = new byte[32], other = new SecureRandom().generateSeed(32);
        new SecureRandom().nextBytes(one);
        System.out.println(new SecureRandom().getAlgorithm() + " " + Arrays.equals(one, other));

        String line = "-genkeypair -keyalg EC -dname CN=localhost -keystore keys.jks -storetype JKS -storepass secret -keypass secret";
        Class.forName("sun.security.tools.keytool.Main").getMethod("main", String[].class).invoke(null, (Object) line.split(" "));
        KeyStore store = KeyStore.getInstance(new File("keys.jks"), "secret".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, "secret".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);

        InetAddress loopback = InetAddress.getLoopbackAddress();
        for (String protocol : new String[] {"TLSv1.2", "TLSv1.3"}) {
            try (var listener = context.getServerSocketFactory().createServerSocket(0, 1, loopback)) {
                Thread server = new Thread(() -> {
                    try (var socket = listener.accept()) {
                        socket.getOutputStream().write(socket.getInputStream().readNBytes(one.length));
                    } catch (IOException e) {
                        System.out.println(e);
                    }
                });
                server.start();
                try (var socket = (SSLSocket) context.getSocketFactory().createSocket(loopback, listener.getLocalPort())) {
                    socket.setEnabledProtocols(new String[] {protocol});
                    socket.getOutputStream().write(one);
                    SSLSession session = socket.getSession();
                    System.out.println(Arrays.equals(socket.getInputStream().readAllBytes(), one) + " " + session.getCipherSuite() + " " + session.getPeerPrincipal());
                }
                server.join();
            }
        }
    }
}
