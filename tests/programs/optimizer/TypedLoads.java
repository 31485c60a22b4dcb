// A loop must not load a field of one class from an object of another, even ahead of trips that it does not make.
package optimizer;

public class TypedLoads {
    static abstract class Source { abstract int at(int row, int column); }

    static final class Table { int[] cells = new int[4096]; }
    static final class Holder { Table table = new Table(); }

    static final class Stored extends Source {
        Holder holder = new Holder();
        int at(int row, int column) { return holder.table.cells[row + column]; }
    }

    /** Its field lies where Stored has a reference, and is none. */
    static final class Computed extends Source {
        int factor = -16;
        int at(int row, int column) { return String.valueOf(row * factor).length(); }
    }

    static int nested(Source source, int rows, int columns, int[] out) {
        for (int row = 0; row < rows; row++) {
            int sum = 0;
            for (int column = 0; column < columns; column++) {
                sum += source.at(row, column);
            }
            out[row] = sum;
        }
        return out[rows - 1];
    }

    static int conditional(Object source, int[] weights) {
        int sum = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                sum += source instanceof Stored ? ((Stored) source).holder.table.cells[i] : 1;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        Stored stored = new Stored();
        java.util.Arrays.setAll(stored.holder.table.cells, i -> i % 7);
        int[] out = new int[200], weights = new int[300];
        java.util.Arrays.setAll(weights, i -> i % 3);
        long total = 0;
        for (int round = 0; round < 600; round++) {
            boolean other = round % 150 == 0;
            total += nested(other ? new Computed() : stored, other ? 16 : out.length, other ? 1 : 3, out);
            total += conditional(round % 2 == 0 ? new Computed() : stored, weights);
        }
        System.out.println(total);
    }
}
