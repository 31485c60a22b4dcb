// Serialization, which makes objects without their constructors and derives versions from a class's members.
// @gcstress 200
package reflection;

import static support.Rounds.show;
import static support.Rounds.thrown;

import java.io.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

public class Serialization {
    static class Plain {
        String made;
        Plain() { made = "by " + getClass().getSimpleName(); }
    }

    static class Node extends Plain implements Serializable {
        final long id;
        final double[] weights = {0.5, -1};
        transient int cache = 9;
        Node next;

        Node(long id) { this.id = id; made = "by hand"; }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            cache--;
        }
    }

    static class WithInitializer implements Serializable { static { show("initialized", "WithInitializer"); } }
    static class InheritsInitializer extends WithInitializer {}
    record Pair(Thread.State state, List<Integer> numbers) implements Serializable {}

    static byte[] write(Object o) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(o);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T o) throws Exception {
        return (T) new ObjectInputStream(new ByteArrayInputStream(write(o))).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node node = new Node(1L << 40);
        node.next = node;
        Node copy = copy(node);
        show("node", copy.id, Arrays.toString(copy.weights), copy.cache, copy.made, copy.next == copy, Arrays.hashCode(write(node)));
        show("record", copy(new Pair(Thread.State.NEW, new ArrayList<>(List.of(1, 2)))));
        show("map", copy(new TreeMap<>(Map.of("a", 'b', "c", 1.5f))));
        int offset = 4;
        show("lambda", copy((IntUnaryOperator & Serializable) x -> x + offset).applyAsInt(1));
        for (Class<?> c : new Class<?>[] {Node.class, InheritsInitializer.class, WithInitializer.class, int[][].class}) {
            show(c.getName(), ObjectStreamClass.lookup(c).getSerialVersionUID());
        }
        thrown("not serializable", () -> write(new Plain()));
    }
}
