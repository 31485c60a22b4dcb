package array;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Takes a signal to its spectrum and back with a radix-2 FFT: strided loads and stores of doubles. */
public class Fft {
    static final int BITS = 10;
    static final int SIZE = 1 << BITS;

    final double[] cos = new double[SIZE / 2];
    final double[] sin = new double[SIZE / 2];

    Fft() {
        // Math's sine and cosine may differ from one VM to the next in their last bit.
        for (int i = 0; i < SIZE / 2; i++) {
            cos[i] = StrictMath.cos(2 * Math.PI * i / SIZE);
            sin[i] = -StrictMath.sin(2 * Math.PI * i / SIZE);
        }
    }

    static void reorder(double[] values) {
        for (int i = 0; i < SIZE; i++) {
            int j = Integer.reverse(i) >>> (32 - BITS);
            if (i < j) {
                double saved = values[i];
                values[i] = values[j];
                values[j] = saved;
            }
        }
    }

    void forward(double[] re, double[] im) {
        reorder(re);
        reorder(im);
        for (int half = 1; half < SIZE; half *= 2) {
            int stride = SIZE / (2 * half);
            for (int start = 0; start < SIZE; start += 2 * half) {
                for (int k = 0; k < half; k++) {
                    int even = start + k, odd = even + half;
                    double c = cos[k * stride], s = sin[k * stride];
                    double tr = re[odd] * c - im[odd] * s;
                    double ti = re[odd] * s + im[odd] * c;
                    re[odd] = re[even] - tr;
                    im[odd] = im[even] - ti;
                    re[even] += tr;
                    im[even] += ti;
                }
            }
        }
    }

    void inverse(double[] re, double[] im) {
        forward(im, re);
        for (int i = 0; i < SIZE; i++) {
            re[i] /= SIZE;
            im[i] /= SIZE;
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 22_000);
        Rng rng = new Rng(3);
        double[] re = rng.doubles(SIZE), im = rng.doubles(SIZE);
        Fft fft = new Fft();
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            fft.forward(re, im);
            sum.add(re[round % SIZE]);
            fft.inverse(re, im);
        }
        sum.print();
    }
}
