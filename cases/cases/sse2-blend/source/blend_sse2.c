#include <emmintrin.h>

#include "pixel.h"

void pixel_add(unsigned char *row, const unsigned char *other, size_t width)
{
    size_t x = 0;

    for (; x + 16 <= width; x += 16) {
        __m128i a = _mm_loadu_si128((const __m128i *)(row + x));
        __m128i b = _mm_loadu_si128((const __m128i *)(other + x));
        _mm_storeu_si128((__m128i *)(row + x), _mm_adds_epu8(a, b));
    }
    for (; x < width; x++)
        row[x] = row[x] + other[x] > 255 ? 255 : row[x] + other[x];
}

void pixel_average(unsigned char *row, const unsigned char *other, size_t width)
{
    size_t x = 0;

    for (; x + 16 <= width; x += 16) {
        __m128i a = _mm_loadu_si128((const __m128i *)(row + x));
        __m128i b = _mm_loadu_si128((const __m128i *)(other + x));
        _mm_storeu_si128((__m128i *)(row + x), _mm_avg_epu8(a, b));
    }
    for (; x < width; x++)
        row[x] = (row[x] + other[x] + 1) / 2;
}
