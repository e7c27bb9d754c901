/* Finds the word that was probably meant. */
#ifndef ACCC_FRONTEND_DIRECTIVES_SUGGESTION_H
#define ACCC_FRONTEND_DIRECTIVES_SUGGESTION_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

typedef struct Suggestion {
    const char *written;
    const char *best; /* NULL until a candidate is close enough. */
    int distance;
} Suggestion;

/* Returns whether the candidate is the best so far. */
bool suggestion_consider(Suggestion *suggestion, const char *candidate);

/* The end of a message: "; did you mean 'x'?", or nothing. */
const char *suggestion_hint(Arena *arena, const Suggestion *suggestion);

#endif
