CC = gcc
CFLAGS = -O1 -Wall

napcost: napcost.c ticks.h
	$(CC) $(CFLAGS) -o $@ napcost.c

clean:
	rm -f napcost

.PHONY: clean
