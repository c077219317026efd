#ifndef RINGBUF_H
#define RINGBUF_H

#include <stdbool.h>
#include <stddef.h>

/* Set `bytes` and `capacity`, and leave the rest zero. */
struct ringbuf {
    unsigned char *bytes;
    size_t capacity, first, length;
};

/* False when the buffer is full. */
bool ringbuf_put(struct ringbuf *ring, unsigned char byte);
/* False when the buffer is empty. */
bool ringbuf_take(struct ringbuf *ring, unsigned char *byte);

#endif
