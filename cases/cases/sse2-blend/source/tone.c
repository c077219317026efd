#include "pixel.h"

void pixel_invert(unsigned char *row, size_t width)
{
    for (size_t x = 0; x < width; x++)
        row[x] = 255 - row[x];
}

void pixel_threshold(unsigned char *row, size_t width, unsigned char level)
{
    for (size_t x = 0; x < width; x++)
        row[x] = row[x] < level ? 0 : 255;
}
