// The declared and inherited fields, methods and constructors of a class, with their signatures.
package reflection;

import static support.Rounds.attempt;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

public class Members {
    public static class Base<T> {
        public volatile T item;
        public T get() throws IOException { return item; }
    }

    public static class Sample extends Base<String> {
        static final long[] TABLE = {};
        private transient Map<String, ? extends Number> map;
        public double visible;

        public Sample() {}
        private <E extends Exception> Sample(int a, E b) throws E {}

        @Override public String get() { return ""; }
        protected static synchronized void varargs(char first, List<int[]>... rest) {}
        private native float unbound(byte b);
    }

    // The order of members is not specified.
    static void list(String label, Object[] members) {
        TreeSet<String> sorted = new TreeSet<>();
        for (Object member : members) {
            sorted.add(member instanceof Field f ? f.toGenericString() : ((java.lang.reflect.Executable) member).toGenericString());
        }
        for (String member : sorted) show(label, member);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        list("declared field", Sample.class.getDeclaredFields());
        list("public field", Sample.class.getFields());
        list("declared method", Sample.class.getDeclaredMethods());
        list("declared constructor", Sample.class.getDeclaredConstructors());
        list("public constructor", Sample.class.getConstructors());
        list("array field", int[].class.getDeclaredFields());
        show("most specific", Sample.class.getMethod("get"), Sample.class.getMethod("hashCode").getDeclaringClass());
        attempt("missing", () -> Sample.class.getMethod("get", int.class));
        thrown("native with no code", () -> new Sample().unbound((byte) 0));
    }
}
