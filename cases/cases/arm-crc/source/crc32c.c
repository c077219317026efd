/* Prints the CRC-32C (Castagnoli) of each line on standard input, without its line end. */
#include <arm_acle.h>
#include <stdint.h>
#include <stdio.h>

static uint32_t crc_step(uint32_t crc, uint8_t byte)
{
    return __crc32cb(crc, byte);
}

int main(void)
{
    uint32_t crc = UINT32_MAX;
    int byte;

    while ((byte = getchar()) != EOF) {
        if (byte == '\n') {
            printf("%08x\n", ~crc);
            crc = UINT32_MAX;
        } else {
            crc = crc_step(crc, byte);
        }
    }
    return 0;
}
