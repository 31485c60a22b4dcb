// instanceof against final and open classes, interfaces and array types, for every kind of object.
package types;

import static support.Rounds.rounds;
import static support.Rounds.show;

import java.io.Serializable;

public class InstanceOf {
    interface I {}
    interface J extends I {}
    static class A {}
    static class B extends A implements J {}
    static final class C extends B implements Cloneable {}

    static String test(Object o) {
        boolean[] results = {
            o instanceof Object, o instanceof A, o instanceof B, o instanceof C, o instanceof I, o instanceof J,
            o instanceof Cloneable, o instanceof Serializable, o instanceof Object[], o instanceof A[], o instanceof I[],
            o instanceof C[], o instanceof Cloneable[], o instanceof Object[][], o instanceof I[][], o instanceof int[],
            o instanceof int[][], o instanceof byte[],
        };
        char[] marks = new char[results.length];
        for (int i = 0; i < marks.length; i++) {
            marks[i] = results[i] ? 'X' : '.';
        }
        return new String(marks);
    }

    public static void main(String[] args) {
        Object[] objects = {
            null, new Object(), new A(), new B(), new C(), "text", new Object[0], new A[0], new C[0], new J[0],
            new B[0][], new Object[0][], new int[0], new int[0][], new int[0][][], new boolean[0], new byte[0],
        };
        while (rounds(200)) {
            for (Object o : objects) {
                show(o == null ? "null" : o.getClass().getName(), test(o));
            }
        }
    }
}
