// The -ea and -da options, as the VM applies them and as a loader inherits them.
// @flags -ea:classes... -da:classes.Assertions$Off -ea:java.util.BitSet
package classes;

import static support.Rounds.show;

import support.BytesLoader;

public class Assertions {
    static class On {}
    static class Off {}

    public static void main(String[] args) throws Exception {
        BytesLoader loader = new BytesLoader("own", "classes.Assertions$");
        loader.setClassAssertionStatus("unrelated", true); // which makes it ask for the VM's directives
        for (Class<?> c : new Class<?>[] {On.class, Off.class, On[].class, BytesLoader.class, java.util.BitSet.class, String.class, int.class}) {
            show(c.getName(), c.desiredAssertionStatus());
        }
        show("in a loader", loader.loadClass(On.class.getName()).desiredAssertionStatus(), loader.loadClass(Off.class.getName()).desiredAssertionStatus());
    }
}
