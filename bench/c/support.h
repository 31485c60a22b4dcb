// What Scale, Data and Checksum are to the Java loops, so that a loop in C prints the same checksum.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }

static inline int size(int argc, int cached, int large) { return argc > 2 ? large : cached; }

static inline int scaled(int argc, char **argv, int cached, int large) {
    return max(1, (int) lround(size(argc, cached, large) * (argc > 1 ? atof(argv[1]) : 1)));
}

static inline void *allocate(size_t length, size_t width) {
    void *array = calloc(length, width);
    if (array == NULL) {
        perror("calloc");
        exit(1);
    }
    return array;
}

enum { PERIOD = 65537 };

static uint64_t rng = 0x9E3779B97F4A7C15;

static inline uint64_t next_long(void) {
    rng ^= rng << 13;
    rng ^= rng >> 7;
    rng ^= rng << 17;
    return rng;
}

static inline int next_int(int bound) { return (int) ((next_long() >> 32) * (uint64_t) bound >> 32); }
static inline double next_double(void) { return (double) (next_long() >> 11) * 0x1p-53; }

// Declares an array whose first PERIOD elements are values of the expression, and whose others repeat them.
#define RANDOM(type, name, length, value)                                     \
    type *name = allocate(length, sizeof(type));                              \
    for (int i = 0; i < min(length, PERIOD); i++) name[i] = (type) (value);   \
    for (int at = PERIOD; at < (length); at += PERIOD) memcpy(name + at, name, min(PERIOD, (length) - at) * sizeof(type))

static uint64_t checksum = 1;

static inline void add_long(int64_t value) {
    checksum = (checksum ^ (uint64_t) value) * 0x100000001B3;
    checksum ^= checksum >> 29;
}

static inline void add_double(double value) {
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_long(bits);
}

#define ADD_ALL(add, array, length) for (int i = 0; i < (length); i += (length) >> 16 | 1) add((array)[i])

static inline void print_checksum(void) { printf("%" PRIx64 "\n", checksum); }
