// Nestmates share private members, if the host and the member both say so. Sealed classes list their subclasses.
package classes;

import static support.Rounds.attempt;
import static support.Rounds.show;
import static support.Rounds.thrown;

import java.util.Arrays;
import java.util.function.IntSupplier;
import support.BytesLoader;

public class Nestmates {
    private static int secret = 7;

    interface Secretive { private int hidden() { return 3; } }

    public static class Member implements IntSupplier, Secretive {
        public int getAsInt() { return secret + ((Secretive) this).hidden(); }
    }

    public static class Stray implements IntSupplier {
        public int getAsInt() { return secret; }
    }

    public sealed interface Shape permits Circle, Open {}
    public record Circle() implements Shape {}
    public static non-sealed class Open implements Shape {}
    public static sealed class Base permits Derived {}
    public static final class Derived extends Base {}

    static String names(Class<?>[] classes) {
        return classes == null ? null : Arrays.toString(Arrays.stream(classes).map(Class::getName).sorted().toArray());
    }

    static Class<?> copy(Class<?> original) throws ClassNotFoundException {
        return Class.forName(original.getName(), false, new BytesLoader("other", original.getName()));
    }

    public static void main(String[] args) throws Exception {
        show("private members", new Member().getAsInt(), new Stray().getAsInt());
        show("hosts", Member.class.getNestHost(), Nestmates.class.getNestHost(), int.class.getNestHost(), Member[].class.getNestHost());
        show("mates", Member.class.isNestmateOf(Stray.class), Member.class.isNestmateOf(String.class));
        show("members", Member.class.getNestMembers()[0], names(Member.class.getNestMembers()), names(int.class.getNestMembers()));

        Class<?> stray = copy(Stray.class);
        show("in another loader", stray.getNestHost() == stray, names(stray.getNestMembers()));
        thrown("its access", () -> ((IntSupplier) stray.getConstructor().newInstance()).getAsInt());
        thrown("its declaring class", () -> stray.getDeclaringClass());

        for (Class<?> c : new Class<?>[] {Shape.class, Base.class, Open.class, Derived.class, Shape[].class, int.class}) {
            show(c.getName(), c.isSealed(), names(c.getPermittedSubclasses()));
        }
        thrown("sealed interface in another module", () -> copy(Open.class));
        thrown("sealed class in another module", () -> copy(Derived.class));
        attempt("subclasses of a copy", () -> names(copy(Base.class).getPermittedSubclasses()));
    }
}
