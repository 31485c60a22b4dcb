package alloc;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Differentiates and simplifies formulas, which are sealed records taken apart by pattern matching. */
public class Derivatives {
    sealed interface Expr {}

    record Constant(long value) implements Expr {}

    record Variable(char name) implements Expr {}

    record Sum(Expr left, Expr right) implements Expr {}

    record Product(Expr left, Expr right) implements Expr {}

    record Power(Expr base, int exponent) implements Expr {}

    static final Expr ZERO = new Constant(0), ONE = new Constant(1);

    static Expr derive(Expr e, char x) {
        if (e instanceof Variable v) {
            return v.name() == x ? ONE : ZERO;
        } else if (e instanceof Sum s) {
            return new Sum(derive(s.left(), x), derive(s.right(), x));
        } else if (e instanceof Product p) {
            return new Sum(new Product(derive(p.left(), x), p.right()), new Product(p.left(), derive(p.right(), x)));
        } else if (e instanceof Power p) {
            return new Product(new Product(new Constant(p.exponent()), new Power(p.base(), p.exponent() - 1)), derive(p.base(), x));
        }
        return ZERO;
    }

    static Expr simplify(Expr e) {
        if (e instanceof Sum s) {
            Expr left = simplify(s.left()), right = simplify(s.right());
            if (left instanceof Constant a && right instanceof Constant b) {
                return new Constant(a.value() + b.value());
            } else if (left.equals(right)) {
                return new Product(new Constant(2), left);
            }
            return left.equals(ZERO) ? right : right.equals(ZERO) ? left : new Sum(left, right);
        } else if (e instanceof Product p) {
            Expr left = simplify(p.left()), right = simplify(p.right());
            if (left instanceof Constant a && right instanceof Constant b) {
                return new Constant(a.value() * b.value());
            } else if (left.equals(ZERO) || right.equals(ZERO)) {
                return ZERO;
            }
            return left.equals(ONE) ? right : right.equals(ONE) ? left : new Product(left, right);
        } else if (e instanceof Power p) {
            return p.exponent() == 1 ? simplify(p.base()) : new Power(simplify(p.base()), p.exponent());
        }
        return e;
    }

    static int size(Expr e) {
        if (e instanceof Sum s) {
            return 1 + size(s.left()) + size(s.right());
        } else if (e instanceof Product p) {
            return 1 + size(p.left()) + size(p.right());
        }
        return e instanceof Power p ? 1 + size(p.base()) : 1;
    }

    static Expr formula(Rng rng, int depth) {
        return switch (depth == 0 ? rng.nextInt(2) : 2 + rng.nextInt(5)) {
            case 0 -> new Constant(rng.nextInt(5));
            case 1 -> new Variable((char) ('x' + rng.nextInt(2)));
            case 2 -> new Power(formula(rng, depth - 1), 2 + rng.nextInt(3));
            case 3, 4 -> new Product(formula(rng, depth - 1), formula(rng, depth - 1));
            default -> new Sum(formula(rng, depth - 1), formula(rng, depth - 1));
        };
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 100_000);
        Rng rng = new Rng(38);
        Checksum sum = new Checksum();
        for (int i = 0; i < rounds; i++) {
            Expr slope = simplify(derive(formula(rng, 5), 'x'));
            sum.add(size(simplify(derive(slope, 'y'))));
        }
        sum.print();
    }
}
