/* GCC writes each pragma out on one line with single spaces. This finds the places of its words in the user's file. */
#ifndef ACCC_FRONTEND_C_PREPROCESSOR_RELOCATE_H
#define ACCC_FRONTEND_C_PREPROCESSOR_RELOCATE_H

#include "frontend/c/token.h"

/* Changes the locations of a pragma line's tokens, unless the file has no pragma on that line. `files` is a cache. */
void relocate_pragma(Names *names, Map *files, Token *pragma);

#endif
