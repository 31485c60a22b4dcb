// Linkage errors from fields and methods that changed after this was compiled: see changed/Members.java.
package classes;

import static support.Rounds.rounds;
import static support.Rounds.show;
import static support.Rounds.thrown;

public class MissingMembers {
    public static void main(String[] args) {
        Members m = new Members(), none = null;
        while (rounds(50)) {
            thrown("removed field", () -> m.removedField++);
            thrown("removed field of null", () -> none.removedField = 1);
            thrown("retyped field", () -> m.retypedField++);
            thrown("no longer a static field", () -> Members.toInstanceField++);
            thrown("now a static field", () -> m.toStaticField++);
            thrown("private field", () -> m.privateField++);
            thrown("final field", () -> m.finalField++);
            thrown("final static", () -> Members.finalStatic++);
            thrown("removed method", () -> m.removedMethod());
            thrown("removed method of null", () -> none.removedMethod());
            thrown("retyped method", () -> m.retypedMethod());
            thrown("removed constructor", () -> new Members(1));
            thrown("no longer a static method", () -> Members.toInstanceMethod());
            thrown("now a static method", () -> m.toStaticMethod());
            thrown("private method", () -> m.privateMethod());
            show("still usable", m.movedField, m.movedMethod(), m.finalField, Members.finalStatic);
        }
    }
}

class Members {
    static int toInstanceField, finalStatic;
    int removedField, retypedField, toStaticField, privateField, finalField, movedField;

    Members() {}
    Members(int removed) {}

    static int toInstanceMethod() { return 0; }
    int removedMethod() { return 0; }
    int retypedMethod() { return 0; }
    int toStaticMethod() { return 0; }
    int privateMethod() { return 0; }
    int movedMethod() { return 0; }
}
