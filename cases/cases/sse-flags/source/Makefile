CC = gcc
CFLAGS = -O2 -Wall
CFLAGS += -msse4.2 -mpopcnt

bitcount: bitcount.c
	$(CC) $(CFLAGS) -o $@ bitcount.c

clean:
	rm -f bitcount

.PHONY: clean
