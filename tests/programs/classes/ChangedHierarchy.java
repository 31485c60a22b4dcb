// Linkage errors from supertypes that changed after this was compiled: see changed/Hierarchy.java.
package classes;

import static support.Rounds.attempt;
import static support.Rounds.rounds;
import static support.Rounds.thrown;

public class ChangedHierarchy {
    interface HasDefault { default int conflict() { return 1; } }

    static class Stale implements Grows { public int old() { return 1; } }
    static class Conflicted implements HasDefault, GainsDefault {}
    static class Bodiless extends LosesBody { int viaSuper() { return super.body(); } }
    static class ExtendsInterface extends BecomesInterface {}
    static class ImplementsClass implements BecomesClass {}
    static class ExtendsFinal extends BecomesFinal {}
    static class OverridesFinal extends GainsFinalMethod { void method() {} }
    static class CallsSuper extends GainsOverride { String who() { return super.who(); } }

    static int old(Grows receiver) {
        return receiver.old();
    }

    public static void main(String[] args) {
        while (rounds(50)) {
            attempt("old method", () -> old(new Stale()));
            thrown("added interface method", () -> CallsAdded.call(new Stale()));
            thrown("interface no longer implemented", () -> old(new LosesInterface()));
            thrown("conflicting defaults", () -> new Conflicted().conflict());
            thrown("method became abstract", () -> new Bodiless().body());
            thrown("super method became abstract", () -> new Bodiless().viaSuper());
            thrown("class became abstract", () -> new BecomesAbstract());
            thrown("class became an interface", () -> BecomesInterface.helper());
            thrown("superclass became an interface", () -> new ExtendsInterface());
            thrown("interface became a class", () -> new ImplementsClass());
            thrown("superclass became final", () -> new ExtendsFinal());
            thrown("method became final", () -> new OverridesFinal());
            attempt("super call", () -> new CallsSuper().who());
        }
    }
}

interface Grows { int old(); }
interface GainsDefault {}
interface BecomesClass {}
class LosesBody { int body() { return 1; } }
class LosesInterface implements Grows { public int old() { return 1; } }
class BecomesAbstract {}
class BecomesInterface { static int helper() { return 1; } }
class BecomesFinal {}
class GainsFinalMethod {}
class CallsAdded { static int call(Grows receiver) { return 0; } }
class Overridden { String who() { return "the original"; } }
class GainsOverride extends Overridden {}
