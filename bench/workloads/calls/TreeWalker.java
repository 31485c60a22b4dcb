package calls;

import support.Checksum;
import support.Scale;

/** Interprets the syntax tree of a program that sums digits: megamorphic virtual calls. */
public class TreeWalker {
    abstract static class Node {
        abstract int eval(int[] variables);
    }

    static class Constant extends Node {
        final int value;

        Constant(int value) { this.value = value; }
        int eval(int[] variables) { return value; }
    }

    static class Variable extends Node {
        final int slot;

        Variable(int slot) { this.slot = slot; }
        int eval(int[] variables) { return variables[slot]; }
    }

    static class Assign extends Node {
        final int slot;
        final Node value;

        Assign(Variable target, Node value) {
            this.slot = target.slot;
            this.value = value;
        }

        int eval(int[] variables) { return variables[slot] = value.eval(variables); }
    }

    abstract static class Binary extends Node {
        final Node left, right;

        Binary(Node left, Node right) {
            this.left = left;
            this.right = right;
        }
    }

    static class Add extends Binary {
        Add(Node left, Node right) { super(left, right); }
        int eval(int[] variables) { return left.eval(variables) + right.eval(variables); }
    }

    static class Divide extends Binary {
        Divide(Node left, Node right) { super(left, right); }
        int eval(int[] variables) { return left.eval(variables) / right.eval(variables); }
    }

    static class Remainder extends Binary {
        Remainder(Node left, Node right) { super(left, right); }
        int eval(int[] variables) { return left.eval(variables) % right.eval(variables); }
    }

    static class Less extends Binary {
        Less(Node left, Node right) { super(left, right); }
        int eval(int[] variables) { return left.eval(variables) < right.eval(variables) ? 1 : 0; }
    }

    static class While extends Node {
        final Node condition;
        final Node[] body;

        While(Node condition, Node... body) {
            this.condition = condition;
            this.body = body;
        }

        int eval(int[] variables) {
            while (condition.eval(variables) != 0) {
                for (Node statement : body) {
                    statement.eval(variables);
                }
            }
            return 0;
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 45_000);
        Variable n = new Variable(0), limit = new Variable(1), rest = new Variable(2), total = new Variable(3);
        Node ten = new Constant(10);
        Node program = new While(new Less(n, limit),
                new Assign(rest, n),
                new While(new Less(new Constant(0), rest),
                        new Assign(total, new Add(total, new Remainder(rest, ten))),
                        new Assign(rest, new Divide(rest, ten))),
                new Assign(n, new Add(n, new Constant(1))));
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            int[] variables = {100_000 + round, 100_200 + round, 0, 0};
            program.eval(variables);
            sum.add(variables[total.slot]);
        }
        sum.print();
    }
}
