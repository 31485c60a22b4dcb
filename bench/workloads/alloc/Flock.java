package alloc;

import java.util.ArrayList;
import java.util.List;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Steers a flock of birds, with immutable vectors and a new bird for each step. */
public class Flock {
    record Vector(double x, double y) {
        static final Vector ZERO = new Vector(0, 0);

        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }

        Vector minus(Vector other) { return new Vector(x - other.x, y - other.y); }

        Vector times(double factor) { return new Vector(x * factor, y * factor); }

        double length() { return Math.sqrt(x * x + y * y); }

        Vector limit(double most) {
            double length = length();
            return length > most ? times(most / length) : this;
        }
    }

    record Bird(Vector place, Vector speed) {
        Bird step(List<Bird> flock) {
            Vector centre = Vector.ZERO, heading = Vector.ZERO, away = Vector.ZERO;
            int seen = 0;
            for (Bird other : flock) {
                Vector offset = other.place.minus(place);
                double distance = offset.length();
                if (other != this && distance < 40) {
                    seen++;
                    centre = centre.plus(offset);
                    heading = heading.plus(other.speed.minus(speed));
                    if (distance < 8) {
                        away = away.minus(offset.limit(1));
                    }
                }
            }
            Vector steer = seen == 0 ? Vector.ZERO : centre.times(0.01).plus(heading.times(0.1)).times(1.0 / seen).plus(away);
            Vector next = speed.plus(steer.limit(0.5)).minus(place.times(0.001)).limit(3);
            return new Bird(place.plus(next), next);
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 7_100);
        Rng rng = new Rng(40);
        Checksum sum = new Checksum();
        List<Bird> flock = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            flock.add(new Bird(new Vector(rng.nextInt(200), rng.nextInt(200)), new Vector(rng.nextDouble(), rng.nextDouble())));
        }
        for (int step = 0; step < rounds; step++) {
            List<Bird> next = new ArrayList<>(flock.size());
            for (Bird bird : flock) {
                next.add(bird.step(flock));
            }
            flock = next;
            sum.add(flock.get(0).place().x());
        }
        sum.print();
    }
}
