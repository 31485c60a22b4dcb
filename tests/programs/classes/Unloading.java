// What keeps a class loaded, and what only knows of it.
// @gcstress 2000
package classes;

import static java.lang.invoke.MethodHandles.Lookup.ClassOption.NESTMATE;
import static java.lang.invoke.MethodHandles.Lookup.ClassOption.STRONG;
import static support.Rounds.HOT;
import static support.Rounds.show;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import support.BytesLoader;
import support.Garbage;

public class Unloading {
    public interface GuestApi {}

    public static class Guest implements IntUnaryOperator, GuestApi {
        static final int[] TABLE = {3, 5, 7};

        public int applyAsInt(int n) {
            IntSupplier length = () -> "a literal of the guest".length() + TABLE[n % 3];
            return length.getAsInt() + (new Object() instanceof GuestApi ? 1 : 0);
        }

        public static Object fail(int[] nothing) {
            try {
                return nothing.length;
            } catch (NullPointerException e) {
                return e;
            }
        }

        public static void stay(Semaphore arrived, Semaphore released) {
            arrived.release();
            released.acquireUninterruptibly();
        }
    }

    public static class Plain implements IntUnaryOperator {
        static final Object CONSTANT = new Plain();

        public int applyAsInt(int n) { return CONSTANT == this ? 0 : n + "a literal of a hidden class".length(); }
    }

    static class Keeper {
        final Object kept;

        Keeper(Object kept) { this.kept = kept; }

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() { held = kept; }
    }

    interface Use {
        Object of(Class<?> guest) throws Throwable;
    }

    static final String GUEST = "classes.Unloading$Guest";
    static volatile Object held;

    static IntUnaryOperator instance(Class<?> type) throws ReflectiveOperationException {
        return (IntUnaryOperator) type.getConstructor().newInstance();
    }

    static int call(IntUnaryOperator operator, int n) { return operator.applyAsInt(n); }

    static int heat(IntUnaryOperator operator) {
        int sum = 0;
        for (int i = 0; i < HOT; i++) sum += call(operator, i);
        return sum;
    }

    static WeakReference<Class<?>> load(Use use) throws Throwable {
        Class<?> guest = new BytesLoader("guest", GUEST).loadClass(GUEST);
        held = use.of(guest);
        return new WeakReference<>(guest);
    }

    static WeakReference<Class<?>> hide(Use use, MethodHandles.Lookup.ClassOption... options) throws Throwable {
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(BytesLoader.bytesOf("classes.Unloading$Plain"), true, options).lookupClass();
        held = use.of(hidden);
        return new WeakReference<>(hidden);
    }

    static boolean survives(WeakReference<?> reference) {
        System.gc();
        System.gc();
        return !reference.refersTo(null);
    }

    static void keeps(String what, WeakReference<Class<?>> type, Use afterwards) throws Throwable {
        show(what, survives(type), afterwards.of(type.get()));
        held = null;
        Garbage.collectUntil(() -> type.refersTo(null));
    }

    static void loses(String what, WeakReference<Class<?>> type) throws InterruptedException {
        Garbage.collectUntil(() -> type.refersTo(null));
        show(what + " keeps nothing", held);
    }

    static Thread visit(Class<?> guest, Semaphore released) throws ReflectiveOperationException {
        Semaphore arrived = new Semaphore(0);
        held = MethodHandles.lookup().unreflect(guest.getMethod("stay", Semaphore.class, Semaphore.class));
        Thread visitor = new Thread(() -> {
            try {
                ((java.lang.invoke.MethodHandle) held).invokeExact(arrived, released);
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
        visitor.start();
        arrived.acquireUninterruptibly();
        return visitor;
    }

    static ClassLoader dependentOn(Class<?> guest) throws ClassNotFoundException {
        WeakReference<Class<?>> weakly = new WeakReference<>(guest);
        ClassLoader dependent = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) { return weakly.get(); }
        };
        Class.forName(GUEST, false, dependent);
        return dependent;
    }

    public static void main(String[] args) throws Throwable {
        Use run = type -> call(instance(type), 1);
        keeps("an instance", load(Unloading::instance), run);
        keeps("an empty array", load(guest -> Array.newInstance(guest, 0, 0)), run);
        keeps("the loader", load(guest -> { heat(instance(guest)); return guest.getClassLoader(); }), run);
        keeps("a sibling", load(guest -> guest.getInterfaces()[1]), run);
        keeps("a loader that has asked for it", load(Unloading::dependentOn), run);
        keeps("a method handle", load(guest -> MethodHandles.lookup().findConstructor(guest, MethodType.methodType(void.class))), run);
        keeps("a trace", load(guest -> guest.getMethod("fail", int[].class).invoke(null, (Object) null)),
            guest -> ((Throwable) held).getStackTrace()[0] + ", " + ((Throwable) held).getMessage());

        Semaphore released = new Semaphore(0);
        keeps("a frame", load(guest -> visit(guest, released)), guest -> {
            released.release();
            ((Thread) held).join();
            return run.of(guest);
        });

        load(guest -> new Keeper(instance(guest)).getClass());
        Garbage.collectUntil(() -> held instanceof IntUnaryOperator);
        System.gc();
        show("a finalizer", heat((IntUnaryOperator) held));

        loses("a hot call", load(guest -> heat(instance(guest))));
        loses("the same call again", load(guest -> heat(instance(guest))));
        loses("isInstance", load(guest -> IntUnaryOperator.class.isInstance(instance(guest)) + " " + Keeper.class.isAssignableFrom(guest)));
        loses("a proxy", load(guest -> Proxy.newProxyInstance(guest.getClassLoader(), guest.getInterfaces(), (p, m, a) -> "proxy").toString()));

        keeps("an instance of a hidden class", hide(Unloading::instance), run);
        keeps("an array of a hidden class", hide(hidden -> Array.newInstance(hidden, 0)), run);
        loses("a hot call of a hidden class", hide(hidden -> heat(instance(hidden)), NESTMATE));
        show("a strong hidden class", survives(hide(run, STRONG)));

        var bean = ManagementFactory.getClassLoadingMXBean();
        show("counted", bean.getUnloadedClassCount() >= 25, bean.getLoadedClassCount() < bean.getTotalLoadedClassCount());
    }
}
