package array;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Spreads heat over a plate by successive over-relaxation: a five-point stencil on a double[][]. */
public class Sor {
    static final int SIZE = 200;
    static final double OMEGA = 1.25;

    static void relax(double[][] plate) {
        for (int y = 1; y < plate.length - 1; y++) {
            double[] above = plate[y - 1], row = plate[y], below = plate[y + 1];
            for (int x = 1; x < row.length - 1; x++) {
                double mean = 0.25 * (above[x] + below[x] + row[x - 1] + row[x + 1]);
                row[x] += OMEGA * (mean - row[x]);
            }
        }
    }

    public static void main(String[] args) {
        int sweeps = Scale.of(args, 3900);
        Rng rng = new Rng(1);
        double[][] plate = new double[SIZE][];
        for (int y = 0; y < SIZE; y++) {
            plate[y] = rng.doubles(SIZE);
        }
        for (int sweep = 0; sweep < sweeps; sweep++) {
            relax(plate);
        }
        Checksum sum = new Checksum();
        for (int i = 0; i < SIZE; i++) {
            sum.add(plate[i][i]);
        }
        sum.print();
    }
}
