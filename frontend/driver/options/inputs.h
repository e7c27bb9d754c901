/* The files on the command line. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_INPUTS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_INPUTS_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

typedef enum InputKind {
    INPUT_C,
    INPUT_PREPROCESSED_C,
    INPUT_XCODEML,
    INPUT_FORTRAN,
    INPUT_CXX,
    INPUT_HEADER,       /* To be precompiled. */
    INPUT_OTHER_SOURCE, /* Such as assembly that is preprocessed. */
    INPUT_ASSEMBLY,
    INPUT_LINKER,
} InputKind;

typedef struct Input {
    InputKind kind;
    const char *path;     /* "-" for standard input. */
    const char *language; /* From -x, or NULL. */
    const char *copy;     /* Where the contents are kept if they can be read only once; else NULL. */
    const char *object;   /* Stands in for the source in the link; else NULL. */
} Input;

Input *input_new(Arena *arena, const char *path, const char *language);

/* Whether accc has a front end for it. */
bool input_is_translatable(const Input *input);

/* Whether it is a source in C, C++ or Fortran. */
bool input_is_compiled(const Input *input);

/* Whether the C compiler would run its preprocessor on it. */
bool input_is_preprocessed_by_host(const Input *input);

/* The path to read it from, and the name to give it in messages. */
const char *input_readable_path(const Input *input);
const char *input_name(const Input *input);

#endif
