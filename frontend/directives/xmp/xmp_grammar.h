/* The grammar of XcalableMP directives, for every language. Expressions are only delimited here: the host compiler
 * checks them. An operator may be one token or one per character. */
#ifndef ACCC_FRONTEND_DIRECTIVES_XMP_XMP_GRAMMAR_H
#define ACCC_FRONTEND_DIRECTIVES_XMP_XMP_GRAMMAR_H

#include "frontend/directives/grammar.h"
#include "xcodeml/xmp_directive.h"

typedef struct XmpSource {
    const DirectiveToken *tokens; /* What follows `xmp`, up to a DIRECTIVE_TOKEN_END. */
    void *language;
    /* The text of the tokens from `first` up to `end`. */
    const char *(*spell)(void *language, int first, int end);
    /* The data that they name: a variable, or the path to a member. Returns NULL after reporting an error. */
    XmpVariable *(*find_variable)(void *language, int first, int end);
    bool is_fortran;
} XmpSource;

/* Returns NULL after an error. Fortran's end directives are left to its front end. */
XmpDirective *xmp_parse(Arena *arena, Diagnostics *diagnostics, const XmpSource *source);

/* The directive that has this name, or XMP_KIND_COUNT. */
XmpKind xmp_kind_from_word(const char *word);

/* Whether a word has a meaning of its own in some directive, so that no macro should replace it. */
bool xmp_is_keyword(const char *word);

#endif
