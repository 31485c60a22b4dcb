// The boot loader's packages are those of its modules, without those of its proxies.
// @gcstress 5000
package classes;

import java.lang.reflect.Proxy;
import java.util.Arrays;

public class BootPackages {
    public static void main(String[] args) {
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        for (String name : new String[] {"java.lang", "classes", proxy.getClass().getPackageName()}) {
            System.out.println(name + " " + Arrays.stream(Package.getPackages()).anyMatch(p -> p.getName().equals(name)));
        }
    }
}
