/* The integers that generated code passes, and their arithmetic. */
#ifndef ACCC_RUNTIME_XMP_SUPPORT_WORDS_H
#define ACCC_RUNTIME_XMP_SUPPORT_WORDS_H

#include "runtime/include/accc_xmp_abi.h"

#include <stdbool.h>
#include <stddef.h>

typedef AcccXmpWord Word;
typedef AcccXmpObject Object;

enum { MAX_RANK = 15 };

static inline Word smaller(Word a, Word b) {
    return a < b ? a : b;
}

static inline Word larger(Word a, Word b) {
    return a > b ? a : b;
}

/* These three take a positive divisor. */
static inline Word divide_down(Word a, Word b) {
    return a / b - (a % b < 0);
}

static inline Word divide_up(Word a, Word b) {
    return a / b + (a % b > 0);
}

static inline Word modulo(Word a, Word b) {
    return a - divide_down(a, b) * b;
}

#endif
