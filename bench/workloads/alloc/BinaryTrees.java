package alloc;

import support.Checksum;
import support.Scale;

/** Builds and drops complete binary trees beside one that lives on: small objects that die young. */
public class BinaryTrees {
    record Tree(Tree left, Tree right) {
        static Tree ofDepth(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(ofDepth(depth - 1), ofDepth(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 480);
        Tree longLived = Tree.ofDepth(15);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            for (int depth = 4; depth <= 13; depth += 3) {
                int nodes = 0;
                for (int i = 0; i < 1 << (13 - depth); i++) {
                    nodes += Tree.ofDepth(depth).size();
                }
                sum.add(nodes);
            }
        }
        sum.add(longLived.size());
        sum.print();
    }
}
