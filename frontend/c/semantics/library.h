/* The functions that GCC and Clang know without a declaration: their builtins, and the core of the C library. */
#ifndef ACCC_FRONTEND_C_SEMANTICS_LIBRARY_H
#define ACCC_FRONTEND_C_SEMANTICS_LIBRARY_H

#include "frontend/c/syntax/parser.h"

bool library_knows(const char *name);

/* The type of a function that is called with no declaration. For a name that is not known it is `int ()`. */
const Type *library_function_type(Parser *p, const char *name);

/* The type of a call. It is the declared one, but for the atomic builtins, whose first argument decides. */
const Type *library_result_type(Parser *p, const Node *call, const Type *declared);

#endif
