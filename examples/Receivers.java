/** One call site, shape.area(), meets one class of receiver, then two, and so on up to five. */
public class Receivers {
    interface Shape { int area(); }

    static class Dot implements Shape { public int area() { return 0; } }
    static class Triangle implements Shape { public int area() { return 6; } }
    static class Square implements Shape { public int area() { return 16; } }
    static class Circle implements Shape { public int area() { return 28; } }
    static class Hexagon implements Shape { public int area() { return 42; } }

    static long total(Shape[] shapes, int kinds) {
        long sum = 0;
        for (int i = 0; i < 1000; i++) {
            Shape shape = shapes[i % kinds];
            sum += shape.area();
        }
        return sum;
    }

    public static void main(String[] args) {
        Shape[] shapes = {new Dot(), new Triangle(), new Square(), new Circle(), new Hexagon()};
        for (int kinds = 1; kinds <= shapes.length; kinds++) {
            long sum = 0;
            for (int round = 0; round < 10_000; round++) {
                sum += total(shapes, kinds);
            }
            System.out.println(sum);
        }
    }
}
