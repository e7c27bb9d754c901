/* What every file of the XcalableMP runtime uses: words, memory, and errors that stop all nodes. */
#ifndef ACCC_RUNTIME_XMP_BASE_H
#define ACCC_RUNTIME_XMP_BASE_H

#include "runtime/include/accc_trace_abi.h"
#include "runtime/include/accc_xmp_abi.h"
#include "runtime/include/xmp.h"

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

/* A directive, or with line 0 a function. The name lasts. */
typedef struct Place {
    const char *file;
    int line;
} Place;

Place directive_place(void);

/* Puts the directive on ACCC_TRACE's timeline, from a time that accc_trace_begin gave, with the bytes of this node. */
void trace_since(double begin, const char *name, Word bytes);

/* Prints "PLACE: warning: TEXT". */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* For what all nodes of a set find alike. */
#define WARN_ONCE(...) (xmp_node_num() == 1 ? warn(__VA_ARGS__) : (void)0)

/* Stops all nodes. However many of them fail, one prints "PLACE: error: TEXT". */
_Noreturn void stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These never return NULL. */
void *new_zeroed(size_t count, size_t size);
void *resized(void *memory, size_t count, size_t size);
/* Returns the list of `count` items with room for one more. It must have grown by this function alone. */
void *with_room(void *items, size_t count, size_t size);

#endif
