// A missing class is an error only when an instruction that needs it runs, and then every time.
package classes;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;

import java.util.function.IntFunction;
import support.BytesLoader;

public class MissingClass {
    static final String PREFIX = "classes.MissingClass$";

    public static class Gone {
        static int field;
        static int method() { return 1; }
    }

    public static class Orphan extends Gone {}

    public static class User implements IntFunction<Object> {
        public Object apply(int form) {
            Object text = "text", nothing = null;
            return switch (form) {
                case 0 -> new Gone();
                case 1 -> Gone.field;
                case 2 -> Gone.method();
                case 3 -> Gone.class;
                case 4 -> new Gone[1];
                case 5 -> new Gone[1][1];
                case 6 -> text instanceof Gone;
                case 7 -> (Gone) text;
                case 8 -> new Orphan();
                case 9 -> nothing instanceof Gone;
                case 10 -> (Gone) nothing;
                default -> "not needed";
            };
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        ClassLoader loader = new BytesLoader("incomplete", PREFIX) {
            @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.endsWith("Gone")) throw new ClassNotFoundException(name);
                return super.findClass(name);
            }
        };
        IntFunction<?> user = (IntFunction<?>) loader.loadClass(PREFIX + "User").getConstructor().newInstance();
        try {
            user.apply(0);
        } catch (NoClassDefFoundError e) {
            show("first failure", e, e.getCause());
        }
        while (rounds(100)) {
            for (int i = 0; i < 12; i++) {
                int form = i;
                attempt("form " + form, () -> user.apply(form));
            }
        }
        attempt("forName", () -> Class.forName("no.such.Type"));
        attempt("forName with slashes", () -> Class.forName("java/lang/String"));
    }
}
