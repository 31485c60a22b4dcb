// loops/Range.java, in C.

#include "support.h"

static int range(const int *values, int n) {
    int least = values[0], greatest = values[0];
    for (int i = 1; i < n; i++) {
        if (values[i] < least) {
            least = values[i];
        }
        if (values[i] > greatest) {
            greatest = values[i];
        }
    }
    return greatest - least;
}

int main(int argc, char **argv) {
    int n = size(argc, 6000, 40000000), passes = scaled(argc, argv, 200000, 43);
    RANDOM(int, values, n, next_int(2000000) - 1000000);
    for (int pass = 0; pass < passes; pass++) {
        values[pass % n] -= 7;
        add_long(range(values, n));
    }
    print_checksum();
}
