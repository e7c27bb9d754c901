/* The facts about C that depend on the host compiler and its options. Predefined macros reveal most of them. */
#ifndef ACCC_FRONTEND_C_DIALECT_H
#define ACCC_FRONTEND_C_DIALECT_H

#include "frontend/c/c_frontend.h"
#include "frontend/c/token.h"

typedef struct Dialect {
    const CSource *source;
    bool is_clang, is_c23;
    bool has_gnu_inline; /* `inline` and `extern inline` have swapped meanings, as before C99. */
    bool is_aarch64;     /* Its va_list and its unnamed bit-fields differ from those of x86-64. */
    const Type *plain_char, *wide_char;
} Dialect;

/* Call it after preprocessing. It also marks the names that are keywords in the dialect. */
Dialect dialect_detect(Names *names, const CSource *source);

#endif
