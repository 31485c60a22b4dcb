// loops/MixAudio.java, in C.

#include "support.h"

static void mix(const int16_t *a, const int16_t *b, int16_t *out, int n) {
    for (int i = 0; i < n; i++) {
        int sample = a[i] + b[i];
        if (sample > INT16_MAX) {
            sample = INT16_MAX;
        } else if (sample < INT16_MIN) {
            sample = INT16_MIN;
        }
        out[i] = (int16_t) sample;
    }
}

int main(int argc, char **argv) {
    int n = size(argc, 22050, 30000000), passes = scaled(argc, argv, 31000, 35);
    RANDOM(int16_t, voice, n, next_int(36000) - 18000);
    RANDOM(int16_t, music, n, next_int(36000) - 18000);
    int16_t *out = allocate(n, sizeof *out);
    for (int pass = 0; pass < passes; pass++) {
        voice[pass % n] /= 2;
        mix(voice, music, out, n);
        add_long(out[pass % n]);
    }
    ADD_ALL(add_long, out, n);
    print_checksum();
}
