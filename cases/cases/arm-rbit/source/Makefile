CFLAGS = -O2 -fPIC

libbits.so: bits.c
	$(CC) $(CFLAGS) -shared -o $@ bits.c
