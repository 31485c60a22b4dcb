// Method.invoke and Constructor.newInstance, before and after the library switches to generated accessors.
package reflection;

import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

public class Invocation {
    interface Named { String name(); }
    abstract static class Abstract {}

    static class Target implements Named {
        final long value;

        private Target(long value) { this.value = 100 / value; }
        public String name() { return "target " + value; }
        static double sum(byte b, char c, int i, long l, float f, double d) { return b + c + i + l + f + d; }
        private char letter(boolean upper) { return upper ? 'A' : 'a'; }
        void fail() throws IOException { throw new IOException("checked"); }
    }

    static void cause(String label, support.Rounds.Effect call) throws Throwable {
        try {
            call.run();
        } catch (InvocationTargetException e) {
            show(label, e.getCause().toString());
        }
    }

    public static void main(String[] args) throws Throwable {
        Constructor<Target> create = Target.class.getDeclaredConstructor(long.class);
        Method name = Named.class.getMethod("name"), fail = Target.class.getDeclaredMethod("fail");
        Method letter = Target.class.getDeclaredMethod("letter", boolean.class);
        Method sum = Target.class.getDeclaredMethod("sum", byte.class, char.class, int.class, long.class, float.class, double.class);
        while (rounds(100)) {
            Target target = create.newInstance(5);
            show("results", name.invoke(target), letter.invoke(target, true), sum.invoke(null, (byte) -1, 'a', 2, 1L << 20, 0.5f, 0.25));
            show("widened", sum.invoke("ignored", (byte) 1, 'a', 'b', (short) 3, 4L, 5f));
            cause("method throws", () -> fail.invoke(target));
            cause("constructor throws", () -> create.newInstance(0));
            thrown("null receiver", () -> name.invoke(null));
            thrown("wrong receiver", () -> name.invoke("text"));
            thrown("too few arguments", () -> letter.invoke(target));
            thrown("narrowing", () -> create.newInstance(1.0));
            thrown("null for a primitive", () -> letter.invoke(target, (Object) null));
            thrown("abstract class", () -> Abstract.class.getDeclaredConstructor().newInstance());
        }
    }
}
