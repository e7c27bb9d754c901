/* What every file of the XcalableMP runtime uses: words, memory, and errors that stop all nodes. */
#ifndef ACCC_RUNTIME_XMP_BASE_H
#define ACCC_RUNTIME_XMP_BASE_H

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

/* Starts MPI if need be, and makes messages name a function of xmp.h instead of a directive. */
void enter_function(const char *name);

/* "file:line" of the directive that is being executed, until the next call. */
const char *place_name(void);

/* Prints "PLACE: warning: TEXT" on the first executing node. All of them must find the same. */
void warn_once(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Stops all nodes. However many of them fail, one prints "PLACE: error: TEXT". */
_Noreturn void stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These never return NULL. */
void *new_zeroed(size_t count, size_t size);
void *resized(void *memory, size_t count, size_t size);
/* Returns the list of `count` items with room for one more. It must have grown by this function alone. */
void *with_room(void *items, size_t count, size_t size);

#endif
