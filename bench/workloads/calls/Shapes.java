package calls;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Measures drawings of shapes: interface calls that see one, two and five receiver classes. */
public class Shapes {
    interface Shape {
        double area();

        double width();

        boolean contains(double x, double y);
    }

    record Circle(double radius) implements Shape {
        public double area() { return Math.PI * radius * radius; }
        public double width() { return 2 * radius; }
        public boolean contains(double x, double y) { return x * x + y * y <= radius * radius; }
    }

    record Rectangle(double width, double height) implements Shape {
        public double area() { return width * height; }
        public boolean contains(double x, double y) { return x <= width && y <= height; }
    }

    record Square(double width) implements Shape {
        public double area() { return width * width; }
        public boolean contains(double x, double y) { return x <= width && y <= width; }
    }

    record Triangle(double width, double height) implements Shape {
        public double area() { return width * height / 2; }
        public boolean contains(double x, double y) { return x * height + y * width <= width * height; }
    }

    record Ring(Circle outer, Circle inner) implements Shape {
        public double area() { return outer.area() - inner.area(); }
        public double width() { return outer.width(); }
        public boolean contains(double x, double y) { return outer.contains(x, y) && !inner.contains(x, y); }
    }

    static Shape[] drawing(Rng rng, int classes) {
        Shape[] shapes = new Shape[1000];
        for (int i = 0; i < shapes.length; i++) {
            double a = rng.nextDouble(), b = rng.nextDouble();
            shapes[i] = switch (rng.nextInt(classes)) {
                case 0 -> new Circle(a);
                case 1 -> new Rectangle(a, b);
                case 2 -> new Square(a);
                case 3 -> new Triangle(a, b);
                default -> new Ring(new Circle(a), new Circle(a * b));
            };
        }
        return shapes;
    }

    static int hits(Shape[] shapes, double x, double y) {
        int hits = 0;
        for (Shape shape : shapes) {
            if (shape.contains(x, y)) {
                hits++;
            }
        }
        return hits;
    }

    static double totalWidth(Shape[] shapes) {
        double total = 0;
        for (Shape shape : shapes) {
            total += shape.width();
        }
        return total;
    }

    static double totalArea(Shape[] shapes) {
        double total = 0;
        for (Shape shape : shapes) {
            total += shape.area();
        }
        return total;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 56_000);
        Rng rng = new Rng(5);
        Shape[] circles = drawing(rng, 1), pairs = drawing(rng, 2), mixed = drawing(rng, 5);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            sum.add(hits(circles, rng.nextDouble(), rng.nextDouble()));
            sum.add(totalWidth(pairs));
            sum.add(totalArea(mixed));
        }
        sum.print();
    }
}
