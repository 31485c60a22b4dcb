// A NullPointerException says what failed, and which expression was null.
package exceptions;

import java.util.List;
import java.util.function.Supplier;

import static support.Rounds.WARM;
import static support.Rounds.rounds;
import static support.Rounds.show;

public class NullMessages {
    static class Node {
        Node next;
        Node[] children = new Node[2];
        long weight;
        int index;
        int[] numbers;

        Node none(String text, StringBuilder builder, Object[][] objects, List<?> list, long n) { return null; }

        long ownField() { return next.weight; }
    }

    static Node shared;
    static String größe;

    static Node make() { return null; }

    static int parameter(long first, Node second) { return second.index; }

    static int overwritten(Node node) {
        node = node.next;
        return node.index;
    }

    static int overwrittenLater(Node node) {
        for (int i = 0; i < 2; i++) {
            node = node.next;
        }
        return 0;
    }

    static int either(boolean first, Node a, Node b) { return (first ? a : b).index; }

    static int afterSwitch(int key, Node node) {
        switch (key) {
            case 1: key += 5; break;
            case 900: node = null; break;
            default: key--;
        }
        return node.index + key;
    }

    static int inHandler(Node node) {
        try {
            return 1 / node.index;
        } catch (ArithmeticException e) {
            return e.getCause().hashCode();
        }
    }

    static double amid(double d, long n, float f, double[] values) { return d * n + (f > 0 ? n << 3 : -f) / values[(int) n % 2]++; }

    static void explain(Runnable code) {
        try {
            code.run();
            show("nothing thrown");
        } catch (NullPointerException e) {
            show("message", e.getMessage());
        }
    }

    public static void main(String[] args) {
        Node node = new Node(), circle = new Node();
        circle.next = circle.children[0] = circle;
        Object[][][][][][][] deep = new Object[1][1][1][1][1][1][1];
        Supplier<Object> nothing = () -> null;
        while (rounds(WARM)) {
            explain(() -> shared.weight = 1L);
            explain(() -> shared.weight += 2);
            explain(() -> größe.length());
            explain(() -> make().next = node);
            explain(() -> node.ownField());
            explain(() -> node.none("", null, null, null, 0).none("", null, null, null, 0));
            explain(() -> node.children[1].index++);
            explain(() -> node.children[node.index].children = null);
            explain(() -> node.children[node.index + 1].children = null);
            explain(() -> (new Node[1000])[999].index = 0);
            explain(() -> circle.children[0].children[0].next.next.children[0].next.children[0].children[1].index++);
            explain(() -> circle.next.next.next.next.children[1].index++);
            explain(() -> deep[0][0][0][0][0][0][0].hashCode());
            explain(() -> (node.index == 0 ? node.children : null)[1].index++);
            explain(() -> new Node().numbers[0] = 1);
            explain(() -> show("", circle.next.next.next.next.next.next.numbers.length));
            explain(() -> ((String) nothing.get()).trim());
            explain(() -> ((Object[]) null)[0] = node);
            explain(() -> { byte[] bytes = null; bytes[0]++; });
            explain(() -> { long[][] rows = new long[1][]; rows[0][0] = 5; });
            explain(() -> { Integer boxed = null; int n = boxed; });
            explain(() -> { synchronized (node.next) { node.index++; } });
            explain(() -> { RuntimeException e = null; throw e; });
            explain(() -> parameter(0, null));
            explain(() -> overwritten(node));
            explain(() -> overwrittenLater(null));
            explain(() -> either(true, null, node));
            explain(() -> afterSwitch(1, null));
            explain(() -> inHandler(node));
            explain(() -> amid(1, 2, 3, null));
            explain(() -> { throw new NullPointerException(); });
            explain(() -> { throw new NullPointerException("given"); });
            explain(() -> System.arraycopy(null, 0, args, 0, 0));
            explain(() -> List.of(node).stream().map(n -> n.next).forEach(Node::ownField));
        }
    }
}
