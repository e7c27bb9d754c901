/* Shared libraries that are loaded on demand, so that a program starts on a machine that lacks them. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_LIBRARY_H
#define ACCC_RUNTIME_CORE_SUPPORT_LIBRARY_H

#include <stddef.h>

/* A function of a library, and where its address goes in a struct of function pointers. */
typedef struct LibraryFunction {
    const char *name;
    size_t offset;
} LibraryFunction;

/* Opens the first library that exists of a list that ends in NULL. Returns NULL if none does. */
void *library_open_any(const char *const *names);

/* Opens a library in the folder of the runtime itself. Returns NULL if it cannot, and dlerror() says why. */
void *library_open_beside_runtime(const char *name);

/* Fills the function pointers in `table`. Returns NULL, or the name of the first function that is missing. */
const char *library_bind(void *library, const LibraryFunction *functions, size_t count, void *table);

#endif
