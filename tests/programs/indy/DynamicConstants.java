// Dynamic constants, which javac does not emit: each is computed once, on first use, and a failure is remembered.
package indy;

import static support.Rounds.show;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

public class DynamicConstants {
    static final String OBJECT = "Ljava/lang/Object;";

    static Object bootstrap(MethodHandles.Lookup lookup, String name, Class<?> type, Object... args) {
        show("computing", name, type, Arrays.toString(args));
        return switch (name) {
            case "failing" -> throw new IllegalStateException();
            case "nothing" -> null;
            case "wide" -> 1L << 40;
            case "real" -> 2.5;
            case "narrow" -> (byte) -3;
            case "truth" -> true;
            default -> name;
        };
    }

    /** Writes a class whose one method returns a dynamic constant. */
    static class Writer {
        final ByteArrayOutputStream pool = new ByteArrayOutputStream(), bootstraps = new ByteArrayOutputStream();
        int entries, bootstrapCount;

        static void shorts(ByteArrayOutputStream out, int... values) {
            for (int value : values) {
                out.write(value >> 8);
                out.write(value);
            }
        }

        int entry(int tag, int... values) {
            pool.write(tag);
            shorts(pool, values);
            return ++entries;
        }

        int utf8(String text) throws IOException {
            pool.write(1);
            new DataOutputStream(pool).writeUTF(text);
            return ++entries;
        }

        int nameAndType(String name, String type) throws IOException { return entry(12, utf8(name), utf8(type)); }

        int dynamic(String name, String type, int... args) throws IOException {
            int method = entry(10, entry(7, utf8("indy/DynamicConstants")), nameAndType("bootstrap",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[" + OBJECT + ")" + OBJECT));
            pool.write(15);
            shorts(bootstraps, entry(6, method), args.length); // the reference kind takes the place of a tag
            shorts(bootstraps, args);
            return entry(17, bootstrapCount++, nameAndType(name, type));
        }

        byte[] finish(int constant, String type) throws IOException {
            int load = "JD".contains(type) ? 0x14 : 0x13;
            int leave = 0xac + switch (type.charAt(0)) { case 'J' -> 1; case 'D' -> 3; case 'L' -> 4; default -> 0; };
            ByteArrayOutputStream body = new ByteArrayOutputStream(), file = new ByteArrayOutputStream();
            shorts(body, 0x21, entry(7, utf8("indy/Holder")), entry(7, utf8("java/lang/Object")), 0, 0);
            shorts(body, 1, 9, utf8("get"), utf8("()" + type), 1, utf8("Code"), 0, 16, 2, 0, 0, 4);
            shorts(body, load << 8 | constant >> 8, constant << 8 | leave, 0, 0);
            shorts(body, 1, utf8("BootstrapMethods"), 0, 2 + bootstraps.size(), bootstrapCount);
            shorts(file, 0xcafe, 0xbabe, 0, 55, entries + 1);
            pool.writeTo(file);
            body.writeTo(file);
            bootstraps.writeTo(file);
            return file.toByteArray();
        }
    }

    static void use(Writer writer, String name, String type, int... args) throws Exception {
        byte[] bytes = writer.finish(writer.dynamic(name, type, args), type);
        Method get = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().getMethod("get");
        show("defined", name);
        for (int i = 0; i < 2; i++) {
            try {
                show(name, get.invoke(null));
            } catch (InvocationTargetException e) {
                show(name, e.getCause().getClass());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        use(new Writer(), "text", "Ljava/lang/String;");
        use(new Writer(), "nothing", OBJECT);
        use(new Writer(), "wide", "J");
        use(new Writer(), "real", "D");
        use(new Writer(), "narrow", "B");
        use(new Writer(), "narrow", "I");
        use(new Writer(), "truth", "Z");
        use(new Writer(), "failing", OBJECT);
        use(new Writer(), "mistyped", "Ljava/lang/Integer;");

        Writer w = new Writer();
        int inner = w.dynamic("wide", "J");
        use(w, "outer", OBJECT, inner, w.entry(3, 0, 5), w.entry(8, w.utf8("literal")), w.entry(16, w.utf8("(I)V")), w.dynamic("nothing", OBJECT), inner);
    }
}
