// Trees of mixed ages are replaced at random, through many collections, and stay intact.
// @flags -Xmx32m
// @gcstress 500
package gc;

import static support.Rounds.show;

import java.util.Arrays;
import java.util.Random;

public class Churn {
    static final class Node {
        final Node left, right;
        final long value;
        final byte[] padding;

        Node(int depth, long value) {
            this.value = value;
            left = depth > 0 ? new Node(depth - 1, value * 3 + 1) : null;
            padding = new byte[(int) (value & 1023) + 1];
            padding[padding.length - 1] = (byte) value;
            right = depth > 0 ? new Node(depth - 1, value * 5 + 2) : null;
        }

        long checksum() {
            return value + padding[padding.length - 1] + (left == null ? 0 : left.checksum() * 31 + right.checksum());
        }
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        Node[] forest = new Node[200];
        Arrays.setAll(forest, i -> new Node(4, i));
        for (int phase = 0; phase < 8; phase++) {
            for (int i = 0; i < 500; i++) {
                // Low indexes are replaced often, and high ones grow old.
                forest[random.nextInt(random.nextInt(forest.length) + 1)] = new Node(4, random.nextLong());
            }
            long sum = 0;
            for (Node tree : forest) sum = sum * 7 + tree.checksum();
            show("phase", phase, sum);
        }
    }
}
