package alloc;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Grows immutable AVL trees by copying paths: new objects that share old ones. */
public class PersistentSet {
    record Node(Node left, int key, Node right, int height) {}

    static int height(Node node) {
        return node == null ? 0 : node.height;
    }

    static Node join(Node left, int key, Node right) {
        return new Node(left, key, right, 1 + Math.max(height(left), height(right)));
    }

    static Node balance(Node left, int key, Node right) {
        if (height(left) > height(right) + 1) {
            Node inner = left.right;
            if (height(left.left) >= height(inner)) {
                return join(left.left, left.key, join(inner, key, right));
            }
            return join(join(left.left, left.key, inner.left), inner.key, join(inner.right, key, right));
        }
        if (height(right) > height(left) + 1) {
            Node inner = right.left;
            if (height(right.right) >= height(inner)) {
                return join(join(left, key, inner), right.key, right.right);
            }
            return join(join(left, key, inner.left), inner.key, join(inner.right, right.key, right.right));
        }
        return join(left, key, right);
    }

    static Node insert(Node node, int key) {
        if (node == null) {
            return join(null, key, null);
        }
        if (key < node.key) {
            return balance(insert(node.left, key), node.key, node.right);
        }
        return key == node.key ? node : balance(node.left, node.key, insert(node.right, key));
    }

    static long weigh(Node node) {
        return node == null ? 0 : weigh(node.left) + (long) node.key * node.height + weigh(node.right);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 1300);
        Rng rng = new Rng(8);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            Node[] versions = new Node[3000];
            for (int i = 1; i < versions.length; i++) {
                versions[i] = insert(versions[i - 1], rng.nextInt(100_000));
            }
            sum.add(weigh(versions[rng.nextInt(versions.length)]));
        }
        sum.print();
    }
}
