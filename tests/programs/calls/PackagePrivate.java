// A package-private method is overridden only from its own package, or through an override that is.
package calls;

import static support.Rounds.rounds;
import static support.Rounds.show;

import support.BytesLoader;

import calls.other.Outsider;

public class PackagePrivate {
    public static class Base {
        String hidden() { return "Base"; }
        String widened() { return "Base"; }
    }

    public static class Widened extends Base {
        @Override protected String widened() { return "Widened"; }
    }

    static class BackInside extends Outsider {
        String hidden() { return "BackInside"; }
    }

    public static class OtherLoader extends Base {
        @Override String hidden() { return "OtherLoader"; }
    }

    static void call(String label, Base receiver) {
        show(label, receiver.hidden(), receiver.widened(), receiver instanceof Outsider o ? Outsider.callHidden(o) : "");
    }

    public static void main(String[] args) throws Exception {
        String name = "calls.PackagePrivate$OtherLoader";
        Base foreign = (Base) new BytesLoader("other", name).loadClass(name).getConstructor().newInstance();
        while (rounds(1000)) {
            call("base", new Base());
            call("other package", new Outsider());
            call("same package again", new BackInside());
            call("same loader", new OtherLoader());
            call("same package name, other loader", foreign);
        }
    }
}
