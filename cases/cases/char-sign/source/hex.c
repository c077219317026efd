#include "hex.h"

char hex_digit(char symbol)
{
    if (symbol >= '0' && symbol <= '9')
        return symbol - '0';
    if (symbol >= 'a' && symbol <= 'f')
        return symbol - 'a' + 10;
    if (symbol >= 'A' && symbol <= 'F')
        return symbol - 'A' + 10;
    return -1;
}

int hex_decode(const char *text, unsigned char *bytes)
{
    int count = 0;

    for (; text[0] != '\0'; text += 2) {
        char high = hex_digit(text[0]), low = hex_digit(text[1]);

        if (high < 0 || low < 0)
            return -1;
        bytes[count++] = high << 4 | low;
    }
    return count;
}
