// A field reference resolves by the class that it names, through superinterfaces and superclasses.
package fields;

import static support.Rounds.HOT;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class Hiding {
    interface Constants {
        int[] TABLE = {1, 2};
    }

    static class A {
        static int counter;
        static String name = "A";
        int x = 1;
        long inherited = 10;
        private int secret = 100;
    }

    static class B extends A implements Constants {
        static String name = "B";
        String x = "two";
        private int secret = 200;
    }

    static class C extends B {
        int x = 3;

        void print() {
            show("x", x, super.x, ((A) this).x);
            show("others", inherited, ((A) this).secret, ((B) this).secret, A.name, C.name, C.TABLE);
        }
    }

    public static void main(String[] args) {
        while (rounds(HOT)) {
            C c = new C();
            c.print();
            ((A) c).x = -1;
            c.inherited++;
            c.print();
            A.counter = 1;
            B.counter++;
            C.counter++;
            show("one static under three names", A.counter);
        }
    }
}
