/* Prints the 32-bit FNV-1a hash of standard input. */
#include <stdio.h>

int main(void)
{
    unsigned long hash = 2166136261u;
    int byte;

    while ((byte = getchar()) != EOF)
        hash = (hash ^ byte) * 16777619u;
    printf("%08lx\n", hash);
    return 0;
}
