/* What pragmas do before parsing: push_macro, pop_macro and pack take effect, and OpenACC directives get their macros
 * expanded. */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_PRAGMA_H
#define ACCC_FRONTEND_C_PREPROCESSOR_PRAGMA_H

#include "frontend/c/preprocessor/macro.h"

typedef struct PackEntry {
    const Name *label;
    int setting;
} PackEntry;

typedef struct PragmaState {
    MacroState *macros;
    bool expands_pack; /* Clang expands macros in #pragma pack, and GCC does not. */
    bool reads_openacc, reads_xmp;
    Map saved_macros;
    int pack_setting;
    LIST(PackEntry) pack_stack;
} PragmaState;

/* Acts on a TOKEN_PRAGMA, and makes it a TOKEN_DIRECTIVE if it is one. */
void pragma_apply(PragmaState *state, Token *token);

#endif
