package scalar;

import support.Checksum;
import support.Scale;

/** Moves five planets around a star: double fields, division and square roots. */
public class NBody {
    static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    static Body[] solarSystem() {
        Body[] bodies = new Body[6];
        bodies[0] = new Body();
        bodies[0].mass = 1;
        for (int i = 1; i < bodies.length; i++) {
            Body planet = new Body();
            planet.x = i * (i % 2 == 0 ? 1.5 : -1.5);
            planet.z = 0.01 * i;
            planet.vy = Math.sqrt(Math.abs(planet.x)) / planet.x;
            planet.mass = 1e-5 * i;
            bodies[i] = planet;
        }
        return bodies;
    }

    static void step(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
                double squared = dx * dx + dy * dy + dz * dz;
                double pull = dt / (squared * Math.sqrt(squared));
                a.vx += dx * pull * b.mass;
                a.vy += dy * pull * b.mass;
                a.vz += dz * pull * b.mass;
                b.vx -= dx * pull * a.mass;
                b.vy -= dy * pull * a.mass;
                b.vz -= dz * pull * a.mass;
            }
        }
        for (Body body : bodies) {
            body.x += body.vx * dt;
            body.y += body.vy * dt;
            body.z += body.vz * dt;
        }
    }

    public static void main(String[] args) {
        int steps = Scale.of(args, 7_500_000);
        Body[] bodies = solarSystem();
        for (int i = 0; i < steps; i++) {
            step(bodies, 0.01);
        }
        Checksum sum = new Checksum();
        for (Body body : bodies) {
            sum.add(body.x + body.y + body.z);
        }
        sum.print();
    }
}
