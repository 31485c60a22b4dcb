// Dynamic proxies box arguments, unbox results, wrap undeclared exceptions and reach default methods.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;

public class Proxies {
    public interface Service {
        long add(int a, long b, double c);
        int nothing();
        void fail(boolean declared) throws IOException;
        default String greet() { return "default " + add(1, 2, 3); }
    }

    static Object handle(Object proxy, Method method, Object[] args) throws Throwable {
        return switch (method.getName()) {
            case "add" -> (Integer) args[0] + (Long) args[1] + ((Double) args[2]).longValue();
            case "fail" -> throw (Boolean) args[0] ? new IOException("declared") : new Exception("undeclared");
            case "greet" -> InvocationHandler.invokeDefault(proxy, method, args);
            case "toString", "get" -> method.getDeclaringClass().getName();
            default -> null;
        };
    }

    public static void main(String[] args) {
        Class<?>[] interfaces = {Service.class, Supplier.class};
        Service service = (Service) Proxy.newProxyInstance(Proxies.class.getClassLoader(), interfaces, Proxies::handle);
        show("class", Proxy.isProxyClass(service.getClass()), service.getClass().getInterfaces());
        while (rounds(WARM)) {
            show("calls", service.add(1, 1L << 40, 2.5), service.greet(), service.toString(), ((Supplier<?>) service).get());
            thrown("null for an int", () -> service.nothing());
            thrown("declared", () -> service.fail(true));
            thrown("undeclared", () -> service.fail(false));
        }
    }
}
