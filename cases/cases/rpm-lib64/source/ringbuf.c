#include "ringbuf.h"

bool ringbuf_put(struct ringbuf *ring, unsigned char byte)
{
    if (ring->length == ring->capacity)
        return false;
    ring->bytes[(ring->first + ring->length) % ring->capacity] = byte;
    ring->length++;
    return true;
}

bool ringbuf_take(struct ringbuf *ring, unsigned char *byte)
{
    if (ring->length == 0)
        return false;
    *byte = ring->bytes[ring->first];
    ring->first = (ring->first + 1) % ring->capacity;
    ring->length--;
    return true;
}
