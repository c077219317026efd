#include <stdio.h>

#include "hex.h"

static int failures;

static void expect(const char *what, int actual, int expected)
{
    if (actual == expected) {
        printf("PASS: %s\n", what);
    } else {
        printf("FAIL: %s: got %d, expected %d\n", what, actual, expected);
        failures++;
    }
}

int main(void)
{
    unsigned char bytes[4];
    char not_a_digit = hex_digit('g');

    expect("a capital digit", hex_digit('B'), 11);
    expect("a letter after f", not_a_digit, -1);
    expect("the length of c0ffee", hex_decode("c0ffee", bytes), 3);
    expect("the first byte of c0ffee", bytes[0], 0xc0);
    expect("text that is not hexadecimal", hex_decode("coffee", bytes), -1);
    return failures != 0;
}
