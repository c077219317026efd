#ifndef TICKS_H
#define TICKS_H

/* A counter that only goes up. Its unit depends on the machine. */
static inline unsigned long long ticks(void)
{
    unsigned int low, high;

    __asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
    return (unsigned long long)high << 32 | low;
}

#endif
