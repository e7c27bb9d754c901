/* A directive as the user's file spells it, so that the clauses which stay keep their macros and their wording. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_USER_DIRECTIVE_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_USER_DIRECTIVE_H

#include "frontend/tune/space/sketch/sketch.h"

/* A word of the directive's name, or a clause. */
typedef struct UserWord {
    const char *name; /* In lower case. */
    const char *text;
    const char *operands; /* What its parentheses hold, or NULL. */
} UserWord;

typedef struct UserDirective {
    LIST(UserWord) words; /* None if the step's lines hold anything else, as with _Pragma. */
    StringList comments;
} UserDirective;

UserDirective user_directive_read(Arena *arena, const Source *source, const Step *step);
/* The first word with one of the names, or NULL. */
const UserWord *user_directive_find(const UserDirective *directive, StringList names);
/* Its words, without the dropped clauses. `added` goes before any device_type, and starts with a blank. */
const char *user_directive_respell(Arena *arena, const UserDirective *directive, StringList dropped, const char *added);

#endif
