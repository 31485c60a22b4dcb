package calls;

import java.util.Arrays;
import java.util.function.IntPredicate;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Recognizes arithmetic with a grammar that is built from parser combinators. */
public class Combinators {
    /** Returns where its match ends, or -1. */
    interface Parser {
        int parse(CharSequence text, int at);

        default Parser then(Parser next) {
            return (text, at) -> {
                int end = parse(text, at);
                return end < 0 ? end : next.parse(text, end);
            };
        }

        default Parser or(Parser other) {
            return (text, at) -> {
                int end = parse(text, at);
                return end < 0 ? other.parse(text, at) : end;
            };
        }

        default Parser many() {
            return (text, at) -> {
                for (int end; (end = parse(text, at)) >= 0; ) {
                    at = end;
                }
                return at;
            };
        }
    }

    static Parser one(IntPredicate test) {
        return (text, at) -> at < text.length() && test.test(text.charAt(at)) ? at + 1 : -1;
    }

    static Parser symbol(char wanted) {
        return one(c -> c == wanted).then(one(Character::isWhitespace).many());
    }

    static Parser grammar() {
        Parser[] whole = new Parser[1];
        Parser expression = (text, at) -> whole[0].parse(text, at);
        Parser digit = one(Character::isDigit), letter = one(Character::isLetter), spaces = one(Character::isWhitespace).many();
        Parser name = letter.then(letter.or(digit).many());
        Parser group = symbol('(').then(expression).then(symbol(',').then(expression).many()).then(symbol(')'));
        Parser factor = name.then(group).or(name).or(digit.then(digit.many())).or(group).then(spaces);
        Parser term = factor.then(symbol('*').or(symbol('/')).then(factor).many());
        return whole[0] = term.then(symbol('+').or(symbol('-')).then(term).many());
    }

    static String formula(Rng rng, int depth) {
        return switch (depth == 0 ? rng.nextInt(2) : 2 + rng.nextInt(4)) {
            case 0 -> rng.words(1)[0];
            case 1 -> String.valueOf(rng.nextInt(10_000));
            case 2 -> "(" + formula(rng, depth - 1) + ")";
            case 3 -> "max(" + formula(rng, depth - 1) + ", " + formula(rng, 0) + ")";
            default -> formula(rng, depth - 1) + " " + "+-*/".charAt(rng.nextInt(4)) + " " + formula(rng, depth - 1);
        };
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 180_000);
        Rng rng = new Rng(35);
        Checksum sum = new Checksum();
        String[] formulas = new String[200];
        Arrays.setAll(formulas, i -> formula(rng, 5));
        Parser grammar = grammar();
        for (int i = 0; i < rounds; i++) {
            sum.add(grammar.parse(formulas[i % formulas.length], 0));
        }
        sum.print();
    }
}
