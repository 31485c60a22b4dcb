// Method handles of every reference kind, called exactly and with conversions.
package indy;

import static support.Rounds.WARM;
import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.IntSupplier;

import static java.lang.invoke.MethodType.methodType;

public class DirectHandles {
    static class Base {
        String name() { return "base"; }
    }

    static class Target extends Base implements IntSupplier {
        static double scale;
        long value;

        Target(long value) { this.value = value; }
        static long mix(int a, long b, double c) { return a + b / (long) c; }
        @Override String name() { return "target"; }
        public int getAsInt() { return (int) value; }
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = Target.lookup();
        MethodHandle create = lookup.findConstructor(Target.class, methodType(void.class, long.class));
        MethodHandle mix = lookup.findStatic(Target.class, "mix", methodType(long.class, int.class, long.class, double.class));
        MethodHandle virtual = lookup.findVirtual(Base.class, "name", methodType(String.class));
        MethodHandle special = lookup.findSpecial(Base.class, "name", methodType(String.class), Target.class);
        MethodHandle supplier = lookup.findVirtual(IntSupplier.class, "getAsInt", methodType(int.class));
        MethodHandle get = lookup.findGetter(Target.class, "value", long.class);
        MethodHandle set = lookup.findSetter(Target.class, "value", long.class);
        MethodHandle getStatic = lookup.findStaticGetter(Target.class, "scale", double.class);
        MethodHandle setStatic = lookup.findStaticSetter(Target.class, "scale", double.class);
        while (rounds(WARM)) {
            Target target = (Target) create.invokeExact(7L);
            set.invokeExact(target, (long) get.invokeExact(target) + 1);
            setStatic.invokeExact(2.5);
            show("exact", (long) mix.invokeExact(1, 1L << 40, 2d), (String) virtual.invokeExact((Base) target),
                (String) special.invokeExact(target), (int) supplier.invokeExact((IntSupplier) target), (double) getStatic.invokeExact());
            show("converted", mix.invoke((byte) 1, Integer.valueOf(8), 2f), virtual.invoke(new Base()));
            thrown("wrong type", () -> mix.invokeExact(1, 2, 3));
            thrown("null receiver", () -> virtual.invoke((Base) null));
            attempt("exception from the target", () -> (long) mix.invokeExact(1, 2L, 0d));
        }
        thrown("no such method", () -> lookup.findVirtual(Base.class, "name", methodType(int.class)));
        thrown("no such field", () -> lookup.findGetter(Target.class, "value", int.class));
        thrown("not static", () -> lookup.findStatic(Base.class, "name", methodType(String.class)));
        thrown("private", () -> lookup.findGetter(String.class, "hash", int.class));
        show("revealed", lookup.revealDirect(mix), lookup.unreflect(Base.class.getDeclaredMethod("name")));
    }
}
