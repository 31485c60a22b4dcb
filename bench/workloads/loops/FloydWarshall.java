package loops;

import support.Checksum;
import support.Data;
import support.Scale;

/** Finds all the shortest paths of a graph: a conditional store to dist[i][j]. */
public class FloydWarshall {
    static void relax(int[][] dist, int k) {
        int n = dist.length;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                if (dist[i][k] + dist[k][j] < dist[i][j]) {
                    dist[i][j] = dist[i][k] + dist[k][j];
                }
            }
        }
    }

    public static void main(String[] args) {
        int n = Scale.size(args, 200, 4_200), passes = Scale.of(args, 16_000, 12);
        Data data = new Data(1);
        int[][] edges = data.intMatrix(n, n, 1, 1000), dist = new int[n][];
        Checksum sum = new Checksum();
        for (int pass = 0; pass < passes; pass++) {
            int k = pass % n;
            if (k == 0) {
                for (int i = 0; i < n; i++) {
                    dist[i] = edges[i].clone();
                }
            }
            relax(dist, k);
            sum.add(dist[k][n - 1 - k]);
        }
        sum.addAll(dist[0]);
        sum.addAll(dist[n - 1]);
        sum.print();
    }
}
