// A store needs no card mark only if its object is still young. A large array never is, nor is an object after a collection.
// @flags -Xmn1m
// @gcstress 5000
package optimizer;

import static support.Rounds.*;

import support.Garbage;

public class CardMarks {
    static class Cell {
        Object content;
    }

    static Object[] large(int length, Object content) {
        Object[] array = new Object[length];
        array[length - 1] = content;
        return array;
    }

    static Cell aged(int x, int trips) {
        Cell cell = new Cell();
        for (int i = 0; i < trips; i++) {
            cell.content = new int[100];
        }
        cell.content = new int[] {x};
        return cell;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int x = 0; x < 106; x++) {
            Object[] array = large(x < 100 ? 3 : 1 << 8 + 2 * (x % 10), new int[] {x});
            Cell cell = aged(x, x < 100 ? 3 : 6000);
            if (x >= 100) {
                Garbage.churn(2);
            }
            sum += ((int[]) array[array.length - 1])[0] + ((int[]) cell.content)[0];
        }
        show("sum", sum);
    }
}
