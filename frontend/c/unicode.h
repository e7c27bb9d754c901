/* UTF-8 and universal character names. */
#ifndef ACCC_FRONTEND_C_UNICODE_H
#define ACCC_FRONTEND_C_UNICODE_H

#include "xcodeml/support/buffer.h"

#include <stdint.h>

void utf8_append(Buffer *out, uint32_t code_point);

/* Reads one character and moves past it. A byte that starts no valid sequence stands for itself. */
uint32_t utf8_read(const char **at, const char *end);

/* Reads up to `limit` digits in a base of at most 16 and moves past them. */
uint32_t read_digits(const char **at, const char *end, int base, int limit);

/* 0 to 15, or 16 for a byte that is no digit. */
int digit_value(char byte);

#endif
