// A later version of the classes that classes.MissingMembers was compiled against.
package classes;

class Members extends MembersBase {
    int toInstanceField;
    static int toStaticField;
    long retypedField;
    private int privateField;
    final int finalField = Integer.parseInt("4");
    static final int finalStatic = Integer.parseInt("5");

    int toInstanceMethod() { return 0; }
    static int toStaticMethod() { return 0; }
    long retypedMethod() { return 0; }
    private int privateMethod() { return 0; }
}

class MembersBase {
    int movedField = 2;

    MembersBase() {}
    MembersBase(int notInherited) {}

    int movedMethod() { return 2; }
}
