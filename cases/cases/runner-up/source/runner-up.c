/* Reads a count and that many scores, and prints the highest one below the best, or "none". */
#include <limits.h>
#include <stdio.h>

#define NO_SCORE INT_MIN

int main(void)
{
    int count, best = NO_SCORE, second = NO_SCORE;

    if (scanf("%d", &count) != 1 || count < 1)
        return 1;
    for (int i = 0; i < count; i++) {
        int score;

        if (scanf("%d", &score) != 1)
            return 1;
        if (score > best) {
            best = score;
        } else if (score < best && score > second) {
            second = score;
        }
    }
    if (second == NO_SCORE)
        puts("none");
    else
        printf("%d\n", second);
    return 0;
}
