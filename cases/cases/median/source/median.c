/* Reads a count and that many integers, and prints their median. */
#include <stdio.h>
#include <stdlib.h>

#define MAX_COUNT 1000

static int ascending(const void *left, const void *right)
{
    int a = *(const int *)left, b = *(const int *)right;

    return (a > b) - (a < b);
}

static double median(int *values, int count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

int main(void)
{
    int values[MAX_COUNT], count;

    if (scanf("%d", &count) != 1 || count < 1 || count > MAX_COUNT)
        return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &values[i]) != 1)
            return 1;
    printf("%.1f\n", median(values, count));
    return 0;
}
