// The same bytes make different classes in different loaders, each with its own statics.
package classes;

import static support.Rounds.show;

import java.util.function.IntSupplier;
import support.BytesLoader;

public class UserLoaders {
    static final String PREFIX = "classes.UserLoaders$Plugin";

    public static class Plugin implements IntSupplier {
        static int calls;

        public int getAsInt() {
            return ++calls < 3 ? calls : PluginHelper.twice(calls);
        }
    }

    static class PluginHelper {
        static int twice(int x) { return 2 * x; }
    }

    static IntSupplier load(String loaderName) throws ReflectiveOperationException {
        ClassLoader loader = new BytesLoader(loaderName, PREFIX) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                show("defining", getName(), name);
                return super.findClass(name);
            }
        };
        return (IntSupplier) Class.forName(PREFIX, true, loader).getConstructor().newInstance();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        IntSupplier a = load("a"), b = load("b");
        show("before the helper is needed", a.getAsInt(), a.getAsInt(), b.getAsInt());
        long sum = 0;
        for (int i = 0; i < 5000; i++) {
            sum += (i % 3 == 0 ? a : b).getAsInt();
        }
        show("separate statics", sum, a.getAsInt(), b.getAsInt(), Plugin.calls);
        Class<?> type = a.getClass();
        ClassLoader loader = type.getClassLoader();
        show("identity", type == b.getClass(), a instanceof Plugin, type == Class.forName(PREFIX, false, loader));
        show("loaders", loader.getName(), Plugin.class.getClassLoader().getName(), String.class.getClassLoader());
        show("array", Class.forName("[[L" + PREFIX + ";", false, loader).getClassLoader() == loader);
        show("module", type.getModule() == loader.getUnnamedModule(), type.getModule() == Plugin.class.getModule());
    }
}
