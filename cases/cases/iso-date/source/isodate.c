/* Prints Unix times as dates in UTC. The word "now" prints the present moment, to the nanosecond. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SECONDS_PER_DAY 86400
#define END_OF_9999 253402300799LL

static int is_leap(int year)
{
    return year % 4 == 0 && year % 100 != 0;
}

static int days_in_month(int year, int month)
{
    static const int days[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };

    return days[month - 1] + (month == 2 && is_leap(year));
}

static void print_date(long long seconds)
{
    long long days = seconds / SECONDS_PER_DAY;
    int rest = seconds % SECONDS_PER_DAY, year = 1970, month = 1;

    while (days >= days_in_month(year, month)) {
        days -= days_in_month(year, month);
        if (++month > 12) {
            month = 1;
            year++;
        }
    }
    printf("%d-%02d-%02lldT%02d:%02d:%02d", year, month, days + 1, rest / 3600, rest / 60 % 60, rest % 60);
}

static void convert(const char *word)
{
    char *end;
    long long seconds = strtoll(word, &end, 10);

    if (strcmp(word, "now") == 0) {
        struct timespec now;

        clock_gettime(CLOCK_REALTIME, &now);
        print_date(now.tv_sec);
        printf(".%09ldZ\n", now.tv_nsec);
    } else if (end != word && *end == '\0' && seconds >= 0 && seconds <= END_OF_9999) {
        print_date(seconds);
        puts("Z");
    } else {
        fprintf(stderr, "isodate: not a time: %s\n", word);
        exit(2);
    }
}

int main(int argc, char **argv)
{
    char word[64];

    for (int i = 1; i < argc; i++)
        convert(argv[i]);
    while (argc == 1 && scanf("%63s", word) == 1)
        convert(word);
    return 0;
}
