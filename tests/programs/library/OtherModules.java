// What servers use of the modules outside java.base: preferences, the Unix user, RMI, and AWT's values without a display.
// @flags -Djava.util.prefs.userRoot=. -Djava.awt.headless=true -Djava.rmi.server.hostname=127.0.0.1
// @gcstress 50000
package library;

import com.sun.security.auth.module.UnixSystem;
import java.awt.*;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.net.*;
import java.rmi.*;
import java.rmi.server.UnicastRemoteObject;
import java.util.prefs.Preferences;

public class OtherModules {
    public interface Doubler extends Remote { int apply(int x) throws RemoteException; }

    public static void main(String[] args) throws Exception {
        Preferences node = Preferences.userRoot().node("a");
        node.putInt("n", 7);
        node.sync();
        System.out.println(node.getInt("n", 0) + " " + new java.io.File(".java/.userPrefs/a/prefs.xml").exists());

        UnixSystem user = new UnixSystem();
        System.out.println(user.getUsername() + " " + user.getUid() + " " + user.getGid());

        Doubler server = x -> 2 * x;
        var stub = (Doubler) UnicastRemoteObject.exportObject(server, 0, null, port -> new ServerSocket(port, 1, InetAddress.getLoopbackAddress()));
        System.out.println(stub.apply(21));
        UnicastRemoteObject.unexportObject(server, true);

        BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
        image.setRGB(1, 1, Color.ORANGE.darker().getRGB());
        System.out.println(image.getRGB(1, 1) + " " + new Font("Serif", Font.BOLD, 9).getSize());
        System.out.println(AffineTransform.getScaleInstance(2, 3).createTransformedShape(new Rectangle(4, 5)).getBounds());
        try {
            new Frame();
        } catch (HeadlessException e) {
            System.out.println("headless " + GraphicsEnvironment.isHeadless());
        }
    }
}
