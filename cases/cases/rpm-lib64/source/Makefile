CC = gcc
CFLAGS = -O2
PREFIX = /usr/local
LIBDIR = $(PREFIX)/lib

libringbuf.a: ringbuf.o
	$(AR) rcs $@ ringbuf.o

ringbuf.o: ringbuf.h

install: libringbuf.a
	install -D -m 644 ringbuf.h $(DESTDIR)$(PREFIX)/include/ringbuf.h
	install -D -m 644 libringbuf.a $(DESTDIR)$(LIBDIR)/libringbuf.a

clean:
	rm -f libringbuf.a ringbuf.o

.PHONY: install clean
