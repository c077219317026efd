CC = gcc
CFLAGS = -O2 -Wall

fnvsum: fnvsum.c
	$(CC) $(CFLAGS) -o $@ fnvsum.c

check: fnvsum
	sh test/check-vectors.sh

install: fnvsum
	install -D fnvsum $(DESTDIR)/usr/bin/fnvsum

clean:
	rm -f fnvsum

.PHONY: check install clean
