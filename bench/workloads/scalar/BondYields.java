package scalar;

import support.Checksum;
import support.Rng;
import support.Scale;

/** Finds the yields of bonds by Newton's method, and the days between their dates by integer arithmetic. */
public class BondYields {
    static int epochDay(int year, int month, int day) {
        int y = month <= 2 ? year - 1 : year, m = (month + 9) % 12;
        return 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + day;
    }

    static double yieldOf(double price, double coupon, int payments, double elapsed) {
        double rate = 0.02;
        for (int step = 0; step < 50; step++) {
            double discount = 1 + rate * elapsed, value = 0, slope = 0;
            for (int k = 1; k <= payments; k++) {
                discount /= 1 + rate;
                double cash = k == payments ? coupon + 100 : coupon;
                value += cash * discount;
                slope -= (k - elapsed) * cash * discount / (1 + rate);
            }
            double change = (value - price) / slope;
            rate -= change;
            if (Math.abs(change) < 1e-10) {
                break;
            }
        }
        return rate;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 1_600_000);
        Rng rng = new Rng(32);
        Checksum sum = new Checksum();
        int today = epochDay(2020, 3, 15);
        for (int bond = 0; bond < rounds; bond++) {
            int days = epochDay(2022 + rng.nextInt(20), 1 + rng.nextInt(12), 1 + rng.nextInt(28)) - today;
            double elapsed = 1 - days % 182 / 182.0;
            sum.add(yieldOf(85 + 25 * rng.nextDouble(), 0.5 + 3 * rng.nextDouble(), days / 182 + 1, elapsed));
        }
        sum.print();
    }
}
