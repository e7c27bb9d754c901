/* The host's end of the link to a machine. */
#ifndef ACCC_BACKENDS_MNCORE_LIBRARY_PORT_H
#define ACCC_BACKENDS_MNCORE_LIBRARY_PORT_H

#include <stddef.h>
#include <stdint.h>

/* A function that fails does not return. */
typedef struct MnPort {
    void *context;
    void (*feed)(void *context, const char *lines, size_t length);
    /* Both are NULL if there is no machine, and the text is all that is wanted. What is read is then 0. */
    void (*write_pdm)(void *context, size_t address, const uint64_t *values, size_t count);
    void (*read_pdm)(void *context, size_t address, uint64_t *values, size_t count);
    void (*fail)(void *context, const char *why);
    void (*notify)(void *context, const char *what); /* May be NULL. */
} MnPort;

#endif
