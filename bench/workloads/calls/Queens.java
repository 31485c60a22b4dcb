package calls;

import support.Checksum;
import support.Scale;

/** Counts the solutions of the eight queens puzzle: backtracking through small instance methods. */
public class Queens {
    private final int size;
    private final boolean[] columns, rising, falling;

    Queens(int size) {
        this.size = size;
        columns = new boolean[size];
        rising = new boolean[2 * size];
        falling = new boolean[2 * size];
    }

    boolean isAttacked(int row, int column) {
        return columns[column] || rising[row + column] || falling[row - column + size];
    }

    void setQueen(int row, int column, boolean present) {
        columns[column] = present;
        rising[row + column] = present;
        falling[row - column + size] = present;
    }

    int solutionsFrom(int row) {
        if (row == size) {
            return 1;
        }
        int solutions = 0;
        for (int column = 0; column < size; column++) {
            if (!isAttacked(row, column)) {
                setQueen(row, column, true);
                solutions += solutionsFrom(row + 1);
                setQueen(row, column, false);
            }
        }
        return solutions;
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 28_000);
        Checksum sum = new Checksum();
        for (int round = 0; round < rounds; round++) {
            sum.add(new Queens(8).solutionsFrom(0));
        }
        sum.print();
    }
}
