// The middle of the hierarchy of calls.PackagePrivate, in a package of its own.
package calls.other;

import calls.PackagePrivate;

public class Outsider extends PackagePrivate.Widened {
    String hidden() { return "Outsider"; }
    @Override protected String widened() { return "Outsider"; }

    public static String callHidden(Outsider receiver) {
        return receiver.hidden();
    }
}
