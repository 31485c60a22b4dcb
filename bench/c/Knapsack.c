// loops/Knapsack.java, in C.

#include "support.h"

static void offer(int *best, int capacity, int weight, int value) {
    for (int room = capacity; room >= weight; room--) {
        best[room] = max(best[room], best[room - weight] + value);
    }
}

int main(int argc, char **argv) {
    int capacity = size(argc, 10000, 40000000), passes = scaled(argc, argv, 85000, 23);
    RANDOM(int, weights, passes, 1 + next_int(499));
    RANDOM(int, values, passes, 1 + next_int(999));
    int *best = allocate(capacity + 1, sizeof *best);
    for (int pass = 0; pass < passes; pass++) {
        offer(best, capacity, weights[pass], values[pass]);
        add_long(best[capacity]);
    }
    ADD_ALL(add_long, best, capacity + 1);
    print_checksum();
}
