/* From the host compiler's half-preprocessed text to the tokens of the program. */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_PREPROCESS_H
#define ACCC_FRONTEND_C_PREPROCESSOR_PREPROCESS_H

#include "frontend/c/c_frontend.h"
#include "frontend/c/token.h"

/* Appends the tokens and a last TOKEN_END. Returns false after reporting an error. */
bool preprocess(Names *names, Diagnostics *diagnostics, const CSource *source, bool reads_xmp, TokenList *tokens);

#endif
