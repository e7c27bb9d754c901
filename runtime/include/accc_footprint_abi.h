/* A footprint tells which bytes of its arrays a compute construct reads and writes, in terms of its arguments. It is an
 * array of 32-bit words. Objects that users keep depend on every line here: add to it, never change it.
 *
 *     AcccFootprint, its terms, and for each array: AcccFootprintArray, its accesses, its reason */
#ifndef ACCC_FOOTPRINT_ABI_H
#define ACCC_FOOTPRINT_ABI_H

#include <stdint.h>

/* Operands are the numbers of earlier terms, unless a comment says otherwise. A truth is 0 or 1. */
enum {
    ACCC_TERM_CONSTANT, /* The first two operands are the bytes of a double. */
    ACCC_TERM_UNKNOWN,
    ACCC_TERM_LOAD,    /* Whether it is reached; an offset in bytes; the number of the argument that it starts from. */
    ACCC_TERM_COUNTER, /* A loop's first value; a limit that it does not pass; its step. */
    ACCC_TERM_RUNS,    /* Whether a counter has a value that its loop gives it. */
    ACCC_TERM_CONVERT,
    ACCC_TERM_ADD,
    ACCC_TERM_SUBTRACT,
    ACCC_TERM_MULTIPLY,
    ACCC_TERM_DIVIDE,
    ACCC_TERM_REMAINDER,
    ACCC_TERM_SHIFT_LEFT,
    ACCC_TERM_SHIFT_RIGHT,
    ACCC_TERM_BIT_AND,
    ACCC_TERM_BIT_OR,
    ACCC_TERM_BIT_XOR,
    ACCC_TERM_LESS,
    ACCC_TERM_EQUAL,
    ACCC_TERM_NOT,
    ACCC_TERM_AND,
    ACCC_TERM_CHOOSE
};

/* A type is a size in bytes plus one of these, or plus neither for a signed integer. Type 0 is an integer
 * that does not overflow. */
enum { ACCC_TYPE_SIZE = 15, ACCC_TYPE_UNSIGNED = 16, ACCC_TYPE_REAL = 32 };

/* A term's first word is its operation plus its type times this. A counter that must fall has ACCC_TERM_FALLS too. */
enum { ACCC_TERM_TYPE_FACTOR = 64, ACCC_TERM_FALLS = 32 };

typedef struct AcccTerm {
    int32_t code, operands[3];
} AcccTerm;

typedef struct AcccAccess {
    int32_t is_reached, offset; /* Terms. The offset counts bytes from the argument's address. */
    int32_t size, is_write;
    int32_t phase; /* Accesses of a lower phase have ended when those of a higher one begin. They are in this order. */
} AcccAccess;

enum {
    ACCC_ARRAY_WRITTEN = 1, /* The region may write it, also in ways that are not among its accesses. */
    /* The runtime is to narrow the argument's implicit copy item down to the accesses. Where the argument has no item
     * with a size, it maps what they reach. */
    ACCC_ARRAY_INFERRED = 2,
    ACCC_ARRAY_COPIED_WHOLE = 4 /* All that is mapped goes in, and if anything is written it all comes out. */
};

typedef struct AcccFootprintArray {
    int32_t argument, flags, access_count;
    int32_t reason_words; /* A string follows the accesses: why its section may not be known. 0 for none. */
} AcccFootprintArray;

typedef struct AcccFootprint {
    int32_t term_count, array_count;
} AcccFootprint;

#endif
