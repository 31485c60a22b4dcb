package alloc;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Traces rays among mirrored spheres: immutable vectors, most of which never escape their caller. */
public class RayTracer {
    record Vec(double x, double y, double z) {
        Vec plus(Vec v) { return new Vec(x + v.x, y + v.y, z + v.z); }
        Vec minus(Vec v) { return new Vec(x - v.x, y - v.y, z - v.z); }
        Vec times(double k) { return new Vec(k * x, k * y, k * z); }
        double dot(Vec v) { return x * v.x + y * v.y + z * v.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ray(Vec origin, Vec direction) {
        Vec at(double distance) { return origin.plus(direction.times(distance)); }
    }

    record Hit(Sphere sphere, double distance) {}

    record Sphere(Vec center, double radius, Vec color) {
        Hit intersect(Ray ray) {
            Vec toCenter = center.minus(ray.origin());
            double along = toCenter.dot(ray.direction());
            double squared = radius * radius - toCenter.dot(toCenter) + along * along;
            if (squared < 0) {
                return null;
            }
            double distance = along - Math.sqrt(squared);
            return distance > 1e-6 ? new Hit(this, distance) : null;
        }
    }

    static final int SIZE = 40;
    static final Vec SUN = new Vec(1, 2, -1).unit();
    static final Vec SKY = new Vec(0.4, 0.6, 0.9);

    static Hit nearest(Sphere[] scene, Ray ray) {
        Hit nearest = null;
        for (Sphere sphere : scene) {
            Hit hit = sphere.intersect(ray);
            if (hit != null && (nearest == null || hit.distance() < nearest.distance())) {
                nearest = hit;
            }
        }
        return nearest;
    }

    static Vec trace(Sphere[] scene, Ray ray, int bounces) {
        Hit hit = nearest(scene, ray);
        if (hit == null) {
            return SKY;
        }
        Vec point = ray.at(hit.distance());
        Vec normal = point.minus(hit.sphere().center()).unit();
        boolean shaded = nearest(scene, new Ray(point, SUN)) != null;
        Vec color = hit.sphere().color().times(shaded ? 0.1 : Math.max(0.1, normal.dot(SUN)));
        if (bounces == 0) {
            return color;
        }
        Vec mirrored = ray.direction().minus(normal.times(2 * ray.direction().dot(normal)));
        return color.plus(trace(scene, new Ray(point, mirrored), bounces - 1).times(0.5));
    }

    static Vec render(Sphere[] scene, Vec eye) {
        Vec light = new Vec(0, 0, 0);
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                Vec direction = new Vec(x - SIZE / 2, SIZE / 2 - y, SIZE).unit();
                light = light.plus(trace(scene, new Ray(eye, direction), 3));
            }
        }
        return light;
    }

    public static void main(String[] args) {
        int frames = Scale.of(args, 3300);
        Rng rng = new Rng(7);
        Sphere[] scene = new Sphere[10];
        scene[0] = new Sphere(new Vec(0, -1002, 0), 1000, new Vec(0.8, 0.8, 0.8));
        for (int i = 1; i < scene.length; i++) {
            Vec center = new Vec(6 * rng.nextDouble() - 3, 3 * rng.nextDouble() - 1, 5 + 4 * rng.nextDouble());
            scene[i] = new Sphere(center, 0.8, new Vec(rng.nextDouble(), rng.nextDouble(), rng.nextDouble()));
        }
        Checksum sum = new Checksum();
        for (int frame = 0; frame < frames; frame++) {
            sum.add(render(scene, new Vec((double) frame / frames, 0, 0)).dot(SKY));
        }
        sum.print();
    }
}
