// Object.clone copies the whole of an object, whichever classes its caller has met before.
package intrinsics;

import static support.Rounds.*;

public class Clones {
    static class Point implements Cloneable {
        int x;
        String name = "point";

        Point moved() throws CloneNotSupportedException {
            Point twin = (Point) super.clone();
            twin.x++;
            return twin;
        }

        long depth() {
            return 0;
        }
    }

    static class Deep extends Point {
        long z = Long.MIN_VALUE + 7;

        long depth() {
            return z;
        }
    }

    static void move(Point p) throws CloneNotSupportedException {
        Point twin = p.moved().moved();
        show(twin.getClass().getSimpleName(), twin != p, p.x, twin.x, twin.name, twin.depth());
    }

    public static void main(String[] args) throws Exception {
        Point[] points = {new Point(), new Point()};
        for (int phase = 0; phase < 2; phase++) {
            while (rounds(WARM)) {
                for (Point p : points) move(p);
            }
            points[1] = new Deep();
        }
    }
}
