// The messages with which reflection refuses bad arguments.
package reflection;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;

public class Refusals {
    public abstract static class Abstract {}

    public void take(long number, String text) {}

    static void report(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Throwable e) {
            System.out.println(label + ": " + (e instanceof NullPointerException ? e.getClass() : e));
        }
    }

    static void change(String label, Runnable action) {
        report(label, () -> {
            action.run();
            return "done";
        });
    }

    public static void main(String[] args) throws Exception {
        Method take = Refusals.class.getMethod("take", long.class, String.class);
        Refusals receiver = new Refusals();
        report("no receiver", () -> take.invoke(null, 1, ""));
        report("wrong receiver", () -> take.invoke("", 1, ""));
        report("too few", () -> take.invoke(receiver, 1));
        report("narrowing", () -> take.invoke(receiver, 1.0, ""));
        report("not a box", () -> take.invoke(receiver, "", ""));
        report("wrong class", () -> take.invoke(receiver, 'c', 1));
        report("abstract", () -> Abstract.class.getConstructor().newInstance());

        report("length of no array", () -> Array.getLength(""));
        report("past the end", () -> Array.get(new int[1], 1));
        report("primitive of objects", () -> Array.getInt(new Integer[] {1}, 0));
        report("narrower", () -> Array.getChar(new byte[1], 0));
        report("void elements", () -> Array.newInstance(void.class, 1));
        report("negative length", () -> Array.newInstance(int.class, -2));
        report("negative inner length", () -> Array.newInstance(int.class, 0, -3));
        report("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        report("too many dimensions", () -> Array.newInstance(int[].class, new int[255]));
        change("null into primitives", () -> Array.set(new int[1], 0, null));
        change("text into primitives", () -> Array.set(new int[1], 0, ""));
        change("wrong element", () -> Array.set(new String[1], 0, 1));
        change("primitive into objects", () -> Array.setInt(new Object[1], 0, 1));

        for (String name : new String[] {"no.Such", "java/lang/String", "int", "[V", "[[I", "[Ljava.lang.String;", "[Lno.Such;", "[Ljava.lang.String", "Ljava.lang.String;", "a..b", "", ".", "a.", "a..", "[I."}) {
            report("application " + name, () -> Class.forName(name));
            report("boot " + name, () -> Class.forName(name, false, null));
        }
    }
}
