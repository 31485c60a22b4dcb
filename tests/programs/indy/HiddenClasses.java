// Hidden classes have no name to find them by, carry class data, and may join their host's nest.
package indy;

import static support.Rounds.HOT;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Supplier;
import support.BytesLoader;

import static java.lang.invoke.MethodHandles.Lookup.ClassOption.NESTMATE;

public class HiddenClasses {
    private static int secret = 42;

    static class Template implements Supplier<Object> {
        static int calls;

        public Object get() {
            try {
                return List.of(++calls, secret, MethodHandles.classData(MethodHandles.lookup(), "_", String.class));
            } catch (IllegalAccessException e) {
                throw new AssertionError(e);
            }
        }
    }

    static Supplier<?> define(String data, MethodHandles.Lookup.ClassOption... options) throws ReflectiveOperationException {
        byte[] bytes = BytesLoader.bytesOf("indy.HiddenClasses$Template");
        Class<?> hidden = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, data, true, options).lookupClass();
        return (Supplier<?>) hidden.getDeclaredConstructor().newInstance();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Supplier<?> a = define("a", NESTMATE), b = define("b", NESTMATE), outsider = define("c");
        for (int i = 0; i < HOT; i++) a.get();
        show("own statics and data", a.get(), b.get(), Template.calls);
        Class<?> type = a.getClass();
        String name = type.getName();
        show("class", type.isHidden(), name.substring(0, name.indexOf('/')), name.equals(b.getClass().getName()), type.getCanonicalName());
        show("nest", type.getNestHost(), outsider.getClass().getNestHost() == outsider.getClass());
        thrown("private access from outside the nest", () -> outsider.get());
        thrown("forName", () -> Class.forName(name));
    }
}
