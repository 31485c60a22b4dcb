/** A class is initialized at its first active use, after its superclass. Not every mention is a use. */
public class InitOrder {
    static class Parent {
        static int inherited = say("  Parent is initialized");

        Parent() { say("  Parent's constructor"); }
    }

    static class Child extends Parent {
        static final int CONSTANT = 42;
        static int own = say("  Child is initialized");
        int field = say("  Child's field");

        Child() { say("  Child's constructor"); }
    }

    static int say(String text) {
        System.out.println(text);
        return 0;
    }

    public static void main(String[] args) {
        say("Child.CONSTANT");
        int constant = Child.CONSTANT; // javac copies the value here
        say("new Child[1]");
        Child[] array = new Child[1]; // loads both classes
        say("Child.inherited");
        int inherited = Child.inherited; // a use of the class that declares the field
        say("new Child()");
        new Child();
    }
}
