/* libpixel: operations on rows of 8-bit grey pixels. Each one changes `row` in place. */
#ifndef PIXEL_H
#define PIXEL_H

#include <stddef.h>

void pixel_invert(unsigned char *row, size_t width);
void pixel_threshold(unsigned char *row, size_t width, unsigned char level);

/* Adds `other`, stopping at white. */
void pixel_add(unsigned char *row, const unsigned char *other, size_t width);
/* Takes the mean with `other`, rounding up. */
void pixel_average(unsigned char *row, const unsigned char *other, size_t width);

#endif
