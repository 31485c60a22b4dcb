// A later version of the classes that classes.ChangedHierarchy was compiled against.
package classes;

interface Grows {
    int old();
    int added();
}

interface GainsDefault {
    default int conflict() { return 2; }
}

abstract class LosesBody {
    abstract int body();
}

class LosesInterface {
    public int old() { return 1; }
}

abstract class BecomesAbstract {}

interface BecomesInterface {
    static int helper() { return 1; }
}

class BecomesClass {}

final class BecomesFinal {}

class GainsFinalMethod {
    final void method() {}
}

class CallsAdded {
    static int call(Grows receiver) { return receiver.added(); }
}

class GainsOverride extends Overridden {
    @Override String who() { return "the override that was added"; }
}
