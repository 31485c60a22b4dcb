// loops/Smooth.java, in C.

#include "support.h"

static void smooth(const float *in, float *out, int n) {
    for (int i = 2; i < n - 2; i++) {
        out[i] = 0.1f * in[i - 2] + 0.2f * in[i - 1] + 0.4f * in[i] + 0.2f * in[i + 1] + 0.1f * in[i + 2];
    }
}

int main(int argc, char **argv) {
    int n = size(argc, 4000, 20000000), passes = scaled(argc, argv, 130000, 35);
    RANDOM(float, in, n, -1 + 2 * next_double());
    float *out = allocate(n, sizeof *out);
    for (int pass = 0; pass < passes; pass++) {
        in[pass % n] += 0.25f;
        smooth(in, out, n);
        add_double(out[pass % n]);
    }
    ADD_ALL(add_double, out, n);
    print_checksum();
}
