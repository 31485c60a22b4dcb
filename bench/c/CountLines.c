// loops/CountLines.java, in C.

#include "support.h"

static const char ALPHABET[] = "eeeeettttaaaooiinnsshhrrdlcumwfgypbvk       ,.TAI12";

static int lines(const char *text, int n) {
    int lines = 0;
    for (int i = 0; i < n; i++) {
        if (text[i] == '\n') {
            lines++;
        }
    }
    return lines;
}

int main(int argc, char **argv) {
    int n = size(argc, 65536, 160000000), passes = scaled(argc, argv, 19000, 12);
    RANDOM(char, text, n, ALPHABET[next_int(sizeof ALPHABET - 1)]);
    for (int i = 80; i < n; i += 20 + next_int(120)) {
        text[i] = '\n';
    }
    for (int pass = 0; pass < passes; pass++) {
        text[pass % n] ^= 1;
        add_long(lines(text, n));
    }
    print_checksum();
}
