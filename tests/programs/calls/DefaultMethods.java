// Selection among default methods: the most specific interface wins, and any class wins over an interface.
package calls;

import static support.Rounds.rounds;
import static support.Rounds.show;

public class DefaultMethods {
    interface Top {
        default String who() { return "Top" + suffix(); }
        private String suffix() { return "!"; }
    }

    interface Left extends Top {
        default String who() { return "Left"; }
    }

    interface Right extends Top {}

    interface Other {
        default String who() { return "Other"; }
    }

    interface Withdrawn extends Top {
        String who();
    }

    static class Inherits implements Right {}
    static class Diamond implements Right, Left, Top {}
    static class Refines extends Inherits implements Left {}
    static class Unrelated { public String who() { return "Unrelated"; } }
    static class ClassWins extends Unrelated implements Left, Other {}
    abstract static class Declares implements Withdrawn {}
    static class Defines extends Declares { public String who() { return "Defines"; } }

    static class Chooses implements Left, Other {
        public String who() { return Left.super.who() + "+" + Other.super.who(); }
    }

    static class CallsSuper extends Diamond {
        public String who() { return "super is " + super.who(); }
    }

    static String throughClasses(Inherits inherits, Declares declares) {
        return inherits.who() + " " + declares.who();
    }

    public static void main(String[] args) {
        Top[] all = {new Inherits(), new Diamond(), new Refines(), new ClassWins(), new Defines(), new Chooses(), new CallsSuper()};
        while (rounds(1000)) {
            for (Top top : all) {
                show(top.getClass().getName(), top.who());
            }
            show("invokevirtual", throughClasses(new Inherits(), new Defines()), throughClasses(new Refines(), new Defines()));
        }
    }
}
