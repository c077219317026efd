CC = gcc
CFLAGS = -O2 -Wall
ifeq ($(shell uname -m),aarch64)
CFLAGS += -march=armv8-a+crc
endif

crc32c: crc32c.c
	$(CC) $(CFLAGS) -o $@ crc32c.c

clean:
	rm -f crc32c

.PHONY: clean
