/* Prints how many of the bits on standard input are set, and how many there are. */
#include <stdio.h>

int main(void)
{
    unsigned char block[4096];
    unsigned long long set = 0, total = 0;
    size_t length;

    while ((length = fread(block, 1, sizeof block, stdin)) > 0) {
        for (size_t i = 0; i < length; i++)
            set += __builtin_popcount(block[i]);
        total += 8 * length;
    }
    if (ferror(stdin)) {
        perror("bitcount");
        return 1;
    }
    printf("%llu of %llu\n", set, total);
    return 0;
}
