/* Prints how many ticks a sleep of 20 ms really takes. */
#include <stdio.h>
#include <time.h>

#include "ticks.h"

int main(void)
{
    const struct timespec nap = { .tv_nsec = 20 * 1000 * 1000 };
    unsigned long long start = ticks();

    nanosleep(&nap, NULL);
    printf("%llu ticks\n", ticks() - start);
    return 0;
}
