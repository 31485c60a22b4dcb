// loops/Brighten.java, in C.

#include "support.h"

static void brighten(const int8_t *source, int8_t *target, int n, int amount) {
    for (int i = 0; i < n; i++) {
        int value = (source[i] & 0xFF) + amount;
        target[i] = (int8_t) max(0, min(255, value));
    }
}

int main(int argc, char **argv) {
    int n = size(argc, 65536, 80000000), passes = scaled(argc, argv, 8600, 14);
    RANDOM(int8_t, source, n, next_int(256));
    int8_t *target = allocate(n, 1);
    for (int pass = 0; pass < passes; pass++) {
        brighten(source, target, n, pass % 80 - 40);
        add_long(target[pass % n]);
    }
    ADD_ALL(add_long, target, n);
    print_checksum();
}
