/* The last stage of the MN-Core backend, as the library that the runtime's device loads. The machine has no loops, so
 * instructions can only be made once sizes and addresses are known. The library makes them, for kernels and for copies
 * alike, and sends them through a port. When a call returns, all its instructions have been sent. */
#ifndef ACCC_BACKENDS_MNCORE_LIBRARY_LIBRARY_H
#define ACCC_BACKENDS_MNCORE_LIBRARY_LIBRARY_H

#include "backends/mncore/library/port.h"

#define MN_LIBRARY "libaccc_mncore.so.1"
#define MN_LIBRARY_SYMBOL "mn_library_1"

typedef struct MnSession MnSession;
typedef struct MnProgram MnProgram;

/* A kernel's parameter of pointer type. The anchor is an address in its allocation, or null. */
typedef struct MnPointer {
    void *address, *anchor;
} MnPointer;

/* Errors go to the port's `fail`. */
typedef struct MnLibrary {
    MnSession *(*open)(const MnPort *port, int generation);
    void (*close)(MnSession *session);

    /* NULL if the host has no room for its image. */
    void *(*allocate)(MnSession *session, size_t size);
    void (*release)(MnSession *session, void *address);
    /* The extents and words are those of accc_wish. */
    void (*wish)(MnSession *session, void *address, const char *name, const long long *extents, int word_count,
                 const long long *words);

    void (*write)(MnSession *session, void *to, const void *from, size_t size);
    void (*read)(MnSession *session, void *to, const void *from, size_t size);
    void (*copy)(MnSession *session, void *to, const void *from, size_t size);
    void (*clear)(MnSession *session, void *address, size_t size);

    MnProgram *(*load)(MnSession *session, const void *blob, size_t size, int kernel_count);
    void (*unload)(MnProgram *program);
    /* `parameters` point to the values. Returns the steps of the kernel's own arithmetic. */
    int64_t (*launch)(MnSession *session, const MnProgram *program, int kernel, void *const *parameters);
} MnLibrary;

extern const MnLibrary mn_library_1 __attribute__((visibility("default")));

#endif
