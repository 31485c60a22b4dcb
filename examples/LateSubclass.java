/**
 * While Account has no subclass, compiled code runs fee() without looking at the receiver. Loading
 * Premium makes that wrong while charge is running, so its frame goes back to the interpreter:
 * deoptimization.
 */
public class LateSubclass {
    static class Account {
        int fee() { return 2; }
    }

    static class Premium extends Account {
        @Override int fee() { return 0; }
    }

    /** Loads a class by name, as a program loads a plug-in. */
    static Account open(String kind) throws ReflectiveOperationException {
        return (Account) Class.forName("LateSubclass$".concat(kind)).getDeclaredConstructor().newInstance();
    }

    static long charge(String... kinds) throws ReflectiveOperationException {
        long total = 0;
        for (String kind : kinds) {
            Account account = open(kind);
            for (int day = 0; day < 5_000_000; day++) {
                total += account.fee();
            }
        }
        return total;
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(charge("Account", "Account", "Premium"));
    }
}
