// A program can handle a signal, and SIGTERM runs the shutdown hooks.
// @exit 143
package threads;

import java.lang.reflect.Proxy;
import java.util.concurrent.SynchronousQueue;

public class Signals {
    // By reflection, since javac --release hides sun.misc.
    static Object signal(String name) throws Exception {
        return Class.forName("sun.misc.Signal").getConstructor(String.class).newInstance(name);
    }

    static void raise(Object signal) throws Exception { signal.getClass().getMethod("raise", signal.getClass()).invoke(null, signal); }

    static void handle(Object signal, SynchronousQueue<String> received) throws Exception {
        Class<?> type = Class.forName("sun.misc.SignalHandler");
        Object handler = Proxy.newProxyInstance(null, new Class<?>[] {type}, (proxy, method, args) -> {
            received.put(args[0] + " in " + Thread.currentThread().getName());
            return null;
        });
        signal.getClass().getMethod("handle", signal.getClass(), type).invoke(null, signal, handler);
    }

    public static void main(String[] args) throws Exception {
        SynchronousQueue<String> received = new SynchronousQueue<>();
        for (String name : new String[] {"USR1", "WINCH", "QUIT", "KILL", "NONE"}) {
            try {
                handle(signal(name), received);
                raise(signal(name));
                System.out.println(received.take());
            } catch (ReflectiveOperationException e) {
                System.out.println(e.getCause());
            }
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        raise(signal("TERM"));
        received.take();
    }
}
