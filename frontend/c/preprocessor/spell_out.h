/* Replaces macro calls in the text by what they expand to, so that the host code can be edited inside them.
 *
 *     EACH(i, n) a[i] = 0;   =>   #pragma acc parallel loop
 *                                 for (int i = 0; i < n; i++) a[i] = 0; */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_SPELL_OUT_H
#define ACCC_FRONTEND_C_PREPROCESSOR_SPELL_OUT_H

#include "frontend/c/token.h"
#include "xcodeml/tree.h"

/* Does so for each call that made a token among the keys of `wanted`. The unit's text and the ranges of
 * all tokens change; their locations stay. */
void spell_out_macro_calls(Unit *unit, TokenList *tokens, const Map *wanted);

#endif
