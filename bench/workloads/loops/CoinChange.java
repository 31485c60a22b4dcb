package loops;

import support.Checksum;
import support.Scale;

/** Counts the ways to pay an amount, modulo a prime. An element needs the one a coin's value before it. */
public class CoinChange {
    static final int MODULUS = 1_000_000_007;
    static final int[] COINS = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};

    static void allow(int[] ways, int coin) {
        for (int i = coin; i < ways.length; i++) {
            ways[i] += ways[i - coin];
            if (ways[i] >= MODULUS) {
                ways[i] -= MODULUS;
            }
        }
    }

    public static void main(String[] args) {
        int amount = Scale.size(args, 10_000, 26_000_000), passes = Scale.of(args, 11_000, 10);
        int[] ways = new int[amount + 1];
        ways[0] = 1;
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            allow(ways, COINS[pass % COINS.length]);
            sum.add(ways[amount]);
        }
        sum.addAll(ways);
        sum.print();
    }
}
