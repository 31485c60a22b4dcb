/**
 * javac picks among overloads by the declared types of the arguments. The VM picks among overrides
 * by the class of the receiver, and of nothing else: single dispatch. To choose by two classes, a
 * program dispatches twice.
 */
public class Dispatch {
    static class Animal {
        int legs;

        String meet(Animal other) { return "an animal meets an animal"; }
        String meet(Cat other) { return "an animal meets a cat"; }
        String metBy(Animal first) { return first.meet(this); }
    }

    static class Cat extends Animal {
        boolean asleep;
        long naps;

        @Override String meet(Animal other) { return "a cat meets an animal"; }
        @Override String meet(Cat other) { return "a cat meets a cat"; }
        @Override String metBy(Animal first) { return first.meet(this); }
    }

    static String name(Animal animal) { return "an animal"; }
    static String name(Cat cat) { return "a cat"; }

    public static void main(String[] args) {
        Animal tom = new Cat(), kitty = new Cat();
        System.out.println("overloading:     ".concat(name(tom)));
        System.out.println("overriding:      ".concat(tom.meet(kitty)));
        System.out.println("double dispatch: ".concat(kitty.metBy(tom)));
    }
}
