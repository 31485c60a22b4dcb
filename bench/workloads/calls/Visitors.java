package calls;

import java.util.ArrayList;
import java.util.List;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Measures and searches a document tree, with three visitors that dispatch twice at each node. */
public class Visitors {
    interface Element {
        <R> R accept(Visitor<R> visitor);
    }

    interface Visitor<R> {
        R text(Text text);

        R image(Image image);

        R link(Link link);

        R section(Section section);
    }

    record Text(String words) implements Element {
        public <R> R accept(Visitor<R> visitor) { return visitor.text(this); }
    }

    record Image(int width, int height) implements Element {
        public <R> R accept(Visitor<R> visitor) { return visitor.image(this); }
    }

    record Link(int target, Element label) implements Element {
        public <R> R accept(Visitor<R> visitor) { return visitor.link(this); }
    }

    record Section(List<Element> children) implements Element {
        public <R> R accept(Visitor<R> visitor) { return visitor.section(this); }
    }

    record Height(int page) implements Visitor<Integer> {
        public Integer text(Text text) { return 1 + text.words().length() * 8 / page; }

        public Integer image(Image image) { return image.height() * Math.min(page, image.width()) / image.width() / 16; }

        public Integer link(Link link) { return link.label().accept(this); }

        public Integer section(Section section) {
            int height = 2;
            for (Element child : section.children()) {
                height += child.accept(this);
            }
            return height;
        }
    }

    static final class Ink implements Visitor<Void> {
        long dots;

        public Void text(Text text) {
            dots += 40 * text.words().length();
            return null;
        }

        public Void image(Image image) {
            dots += image.width() * image.height();
            return null;
        }

        public Void link(Link link) { return link.label().accept(this); }

        public Void section(Section section) {
            section.children().forEach(child -> child.accept(this));
            return null;
        }
    }

    record LinksTo(int target) implements Visitor<Boolean> {
        public Boolean text(Text text) { return false; }

        public Boolean image(Image image) { return false; }

        public Boolean link(Link link) { return link.target() == target || link.label().accept(this); }

        public Boolean section(Section section) {
            for (Element child : section.children()) {
                if (child.accept(this)) {
                    return true;
                }
            }
            return false;
        }
    }

    static Element element(Rng rng, int depth) {
        int roll = depth > 3 ? 9 : rng.nextInt(depth == 0 ? 6 : 10);
        if (roll < 4) {
            return new Text(String.join(" ", rng.words(1 + rng.nextInt(6))));
        } else if (roll == 4) {
            return new Image(20 + rng.nextInt(600), 20 + rng.nextInt(400));
        } else if (roll == 5) {
            return new Link(rng.nextInt(500), element(rng, 0));
        }
        List<Element> children = new ArrayList<>();
        for (int i = 3 + rng.nextInt(6); i > 0; i--) {
            children.add(element(rng, depth - 1));
        }
        return new Section(children);
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 110_000);
        Rng rng = new Rng(34);
        Checksum sum = new Checksum();
        Element document = element(rng, 5);
        for (int round = 0; round < rounds; round++) {
            Ink ink = new Ink();
            document.accept(ink);
            sum.add(ink.dots + document.accept(new Height(200 + round % 300)));
            sum.add(document.accept(new LinksTo(round % 500)) ? 1 : 0);
        }
        sum.print();
    }
}
