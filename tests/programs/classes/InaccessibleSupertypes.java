// The messages for a superclass or a superinterface that a class may not name.
package classes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import support.BytesLoader;

public class InaccessibleSupertypes {
    static class Plain {}
    abstract static class Abstract {}
    interface Face {}

    static class OfPlain extends Plain {}
    static class OfAbstract extends Abstract {}
    static class OfFace implements Face {}

    static String constant(String name) { return "\0" + (char) name.length() + name; }

    /** Defines a class in another loader, and so in another package, with its supertype perhaps replaced. */
    static void define(Class<?> c, Class<?> supertype, String replacement) {
        String name = supertype.getName().replace('.', '/'), bytes = new String(BytesLoader.bytesOf(c.getName()), ISO_8859_1);
        BytesLoader loader = new BytesLoader("other", c.getName());
        try {
            loader.define(c.getName(), bytes.replace(constant(name), constant(replacement == null ? name : replacement)).getBytes(ISO_8859_1));
            System.out.println("defined");
        } catch (IllegalAccessError e) {
            String module = String.format("@0x%x", System.identityHashCode(loader.getUnnamedModule()));
            System.out.println(e.getMessage().replace(module, "@MODULE").replaceAll("'other' @\\w+", "'other'"));
        }
    }

    public static void main(String[] args) {
        define(OfPlain.class, Plain.class, null);
        define(OfAbstract.class, Abstract.class, null);
        define(OfFace.class, Face.class, null);
        define(OfPlain.class, Plain.class, "jdk/internal/misc/VM");
        define(OfAbstract.class, Abstract.class, "sun/security/util/Cache");
        define(OfFace.class, Face.class, "sun/nio/ch/Interruptible");
    }
}
