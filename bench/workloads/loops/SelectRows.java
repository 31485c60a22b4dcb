package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Evaluates a filter on two columns into a boolean[]. */
public class SelectRows {
    static void select(int[] age, float[] score, boolean[] selected, int minAge) {
        for (int i = 0; i < selected.length; i++) {
            selected[i] = age[i] >= minAge && score[i] > 0.9f;
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 20_000, 18_000_000), passes = Scale.of(args, 26_000, 11);
        Data data = new Data(1);
        int[] age = data.ints(n, 0, 90);
        float[] score = data.floats(n, 0, 1);
        boolean[] selected = new boolean[n];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            select(age, score, selected, 16 + pass % 6);
            sum.add(selected[pass % n] ? 1 : 0);
        }
        sum.addAll(selected);
        sum.print();
    }
}
