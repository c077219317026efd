#include <stdint.h>

uint32_t bits_lowest(uint32_t word) {
  return word & -word;
}

uint32_t bits_reverse(uint32_t word) {
  __asm__("rbit %w0, %w0" : "+r"(word));
  return word;
}
