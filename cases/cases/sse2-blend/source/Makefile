CC = gcc
CFLAGS = -O1 -Wall -fPIC
OBJECTS = tone.o blend_sse2.o

libpixel.so: $(OBJECTS)
	$(CC) -shared -o $@ $(OBJECTS)

$(OBJECTS): pixel.h

clean:
	rm -f libpixel.so *.o

.PHONY: clean
