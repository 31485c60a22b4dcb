package alloc;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Edits a text that is a persistent rope, and keeps a history of versions to undo to. */
public class Editor {
    interface Rope {
        int length();

        char charAt(int index);

        Rope slice(int from, int to);
    }

    record Leaf(String text) implements Rope {
        public int length() { return text.length(); }

        public char charAt(int index) { return text.charAt(index); }

        public Rope slice(int from, int to) { return new Leaf(text.substring(from, to)); }
    }

    record Join(Rope left, Rope right, int length) implements Rope {
        public char charAt(int index) {
            return index < left.length() ? left.charAt(index) : right.charAt(index - left.length());
        }

        public Rope slice(int from, int to) {
            int middle = left.length();
            if (to - from == length) {
                return this;
            } else if (to <= middle) {
                return left.slice(from, to);
            } else if (from >= middle) {
                return right.slice(from - middle, to - middle);
            }
            return join(left.slice(from, middle), right.slice(0, to - middle));
        }
    }

    static Rope join(Rope left, Rope right) {
        if (left instanceof Leaf a && right instanceof Leaf b && a.length() + b.length() < 48) {
            return new Leaf(a.text().concat(b.text()));
        }
        return new Join(left, right, left.length() + right.length());
    }

    static void collect(Rope rope, StringBuilder text) {
        if (rope instanceof Join join) {
            collect(join.left(), text);
            collect(join.right(), text);
        } else {
            text.append(((Leaf) rope).text());
        }
    }

    static Rope balanced(CharSequence text, int from, int to) {
        int middle = (from + to) / 2;
        return to - from < 64 ? new Leaf(text.subSequence(from, to).toString()) : join(balanced(text, from, middle), balanced(text, middle, to));
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 800_000);
        Rng rng = new Rng(41);
        Checksum sum = new Checksum();
        String[] words = rng.words(3000);
        String start = String.join(" ", words);
        Rope text = balanced(start, 0, start.length());
        Rope[] history = new Rope[5000];
        for (int edit = 0; edit < rounds; edit++) {
            history[edit % history.length] = text;
            int at = rng.nextInt(text.length() - 20), deleted = rng.nextInt(text.length() > start.length() ? 20 : 4);
            Rope typed = new Leaf(words[rng.nextInt(words.length)]);
            text = join(join(text.slice(0, at), typed), text.slice(at + deleted, text.length()));
            if (edit % 1000 == 999) {
                StringBuilder saved = new StringBuilder();
                collect(text, saved);
                text = balanced(saved, 0, saved.length());
            } else if (edit % 50 == 49) {
                text = history[(edit - rng.nextInt(5)) % history.length];
            }
            sum.add(text.charAt(at % text.length()));
        }
        sum.print();
    }
}
