CC = gcc
CFLAGS = -O1 -Wall

all: libhex.a

libhex.a: hex.o
	$(AR) rcs $@ hex.o

hex.o: hex.h

test/test_hex: test/test_hex.c libhex.a
	$(CC) $(CFLAGS) -I. -o $@ test/test_hex.c libhex.a

check: test/test_hex
	./test/test_hex

clean:
	rm -f libhex.a hex.o test/test_hex

.PHONY: all check clean
