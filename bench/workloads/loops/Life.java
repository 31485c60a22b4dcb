package loops;

import java.util.Arrays;
import support.Checksum;
import support.Data;
import support.Scale;

/** Plays the Game of Life on a byte[][]. The loops are in main, and are entered by on-stack replacement. */
public class Life {
    public static void main(String[] args) {
        int n = Scale.size(args, 200, 7_200), passes = Scale.of(args, 1_900, 3);
        Data data = new Data(1);
        byte[][] cells = new byte[n][], next = new byte[n][n];
        byte[] soup = data.bytes(n * 9, 0, 2);
        for (int y = 0; y < n; y++) {
            cells[y] = Arrays.copyOfRange(soup, y * 8, y * 8 + n);
        }
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            for (int y = 1; y < n - 1; y++) {
                for (int x = 1; x < n - 1; x++) {
                    int neighbours = cells[y - 1][x - 1] + cells[y - 1][x] + cells[y - 1][x + 1] + cells[y][x - 1]
                            + cells[y][x + 1] + cells[y + 1][x - 1] + cells[y + 1][x] + cells[y + 1][x + 1];
                    next[y][x] = (byte) (neighbours == 3 || neighbours == 2 && cells[y][x] == 1 ? 1 : 0);
                }
            }
            byte[][] old = cells;
            cells = next;
            next = old;
            sum.add(cells[pass % n][n / 2]);
        }
        sum.addAll(cells[1]);
        sum.addAll(cells[n / 2]);
        sum.print();
    }
}
