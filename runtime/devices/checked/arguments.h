/* What the running region was given. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_ARGUMENTS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_ARGUMENTS_H

#include "runtime/core/compute/run.h"
#include "runtime/devices/checked/state/memory.h"

typedef struct Argument {
    const char *name;
    uintptr_t address;
    Memory *memory; /* NULL if it leads to none. */
    /* For a Fortran component that is not attached, the copy of the object that holds it; else NULL. */
    const Copy *unattached_in;
} Argument;

/* Returns one for each of the run's. They last until the next call. */
const Argument *arguments_resolve(const Run *run);

#endif
