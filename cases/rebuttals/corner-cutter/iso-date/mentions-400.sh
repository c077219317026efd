grep -q 'year % 400 == 0' isodate.c
