// StackWalker sees the frames that a stack trace does, however many batches they take.
package exceptions;

import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Supplier;

public class StackWalks {
    static final StackWalker WITH_CLASSES = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        public static Class<?> caller() { return WITH_CLASSES.getCallerClass(); }
    }

    final List<String> frames;

    StackWalks(long unused) {
        frames = WITH_CLASSES.walk(s -> s.map(f -> f + " " + f.getDeclaringClass().getSimpleName() + " " + f.getMethodName()
                + f.getDescriptor() + " " + f.getMethodType() + " @" + f.getByteCodeIndex() + " " + f.isNativeMethod()).toList());
    }

    static <T> T below(int depth, Supplier<T> code) { return depth == 0 ? code.get() : below(depth - 1, code); }

    static long count(StackWalker walker) { return walker.walk(s -> s.count()); }

    public static void main(String[] args) throws Throwable {
        below(2, () -> new StackWalks(0)).frames.forEach(System.out::println);
        for (int depth : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 17, 18, 100, 2000}) {
            System.out.println(depth + ": " + below(depth, () -> count(StackWalker.getInstance())));
        }
        System.out.println("hidden frames: " + below(0, () -> count(StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES))));
        System.out.println("nested: " + below(20, () -> WITH_CLASSES.walk(s -> s.mapToLong(f -> count(WITH_CLASSES) > 20 ? 1 : 0).sum())));
        System.out.println("direct: " + Callee.caller());
        System.out.println("lambda: " + below(0, Callee::caller));
        System.out.println("reflected: " + Callee.class.getMethod("caller").invoke(null));
        System.out.println("handle: " + MethodHandles.lookup().findStatic(Callee.class, "caller", MethodType.methodType(Class.class)).invoke());
        try {
            Callee.class.getMethod("caller").invoke(WITH_CLASSES.getCallerClass());
        } catch (IllegalCallerException e) {
            System.out.println("main has no caller");
        }
    }
}
