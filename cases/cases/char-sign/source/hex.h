#ifndef HEX_H
#define HEX_H

/* The value of one hexadecimal digit, or -1 if it is none. */
char hex_digit(char symbol);

/* Decodes pairs of digits into `bytes`. Returns how many it wrote, or -1 if the text is not hexadecimal. */
int hex_decode(const char *text, unsigned char *bytes);

#endif
