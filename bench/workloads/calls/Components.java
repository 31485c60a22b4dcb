package calls;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import support.Checksum;
import support.Rng;
import support.Scale;

/** Finds the strongly connected components of graphs by Tarjan's recursion, through a graph interface. */
public class Components {
    interface Graph {
        int size();

        void forEachSuccessor(int vertex, IntConsumer action);
    }

    record Lists(int[][] successors) implements Graph {
        public int size() { return successors.length; }

        public void forEachSuccessor(int vertex, IntConsumer action) {
            for (int successor : successors[vertex]) {
                action.accept(successor);
            }
        }
    }

    record Without(Graph graph, IntPredicate removed) implements Graph {
        public int size() { return graph.size(); }

        public void forEachSuccessor(int vertex, IntConsumer action) {
            graph.forEachSuccessor(vertex, successor -> {
                if (!removed.test(successor)) {
                    action.accept(successor);
                }
            });
        }
    }

    static final class Search {
        private final Graph graph;
        private final int[] order, low, stack;
        private final boolean[] open;
        private int visited, top, components;

        Search(Graph graph) {
            this.graph = graph;
            order = new int[graph.size()];
            low = new int[graph.size()];
            stack = new int[graph.size()];
            open = new boolean[graph.size()];
        }

        int count() {
            for (int v = 0; v < graph.size(); v++) {
                if (order[v] == 0) {
                    visit(v);
                }
            }
            return components;
        }

        private void visit(int v) {
            order[v] = low[v] = ++visited;
            open[stack[top++] = v] = true;
            graph.forEachSuccessor(v, w -> {
                if (order[w] == 0) {
                    visit(w);
                    low[v] = Math.min(low[v], low[w]);
                } else if (open[w]) {
                    low[v] = Math.min(low[v], order[w]);
                }
            });
            if (low[v] == order[v]) {
                components++;
                while (open[v]) {
                    open[stack[--top]] = false;
                }
            }
        }
    }

    public static void main(String[] args) {
        int rounds = Scale.of(args, 41_000);
        Rng rng = new Rng(37);
        Checksum sum = new Checksum();
        int[][] successors = new int[600][];
        for (int v = 0; v < successors.length; v++) {
            successors[v] = new int[1 + rng.nextInt(4)];
            Arrays.setAll(successors[v], i -> rng.nextInt(successors.length));
        }
        Graph graph = new Lists(successors);
        for (int round = 0; round < rounds; round++) {
            int period = 2 + round % 23;
            sum.add(new Search(round % 4 == 0 ? graph : new Without(graph, v -> v % period == 0)).count());
        }
        sum.print();
    }
}
