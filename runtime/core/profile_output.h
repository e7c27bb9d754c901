/* The profile's figures, and their two printed forms. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_OUTPUT_H
#define ACCC_RUNTIME_CORE_PROFILE_OUTPUT_H

#include "runtime/core/interval_map.h"
#include "runtime/core/profile.h"
#include "runtime/core/targets.h"

#include <stdio.h>

struct KernelRecord {
    KernelRecord *next;
    Interval line; /* Finds the few records that are worth comparing by name. */
    KernelRecord *next_on_line;
    const Target *target;
    char *file, *name; /* Copies, since the kernel's library may be gone at exit. */
    AcccInt launches;
    AcccInt gangs; /* The shape is that of the last launch. */
    int workers, vector_length;
    double seconds;
    ModelSum model;
};

typedef struct Profile {
    const Context *context; /* NULL if the program stopped before it had a device. */
    AcccInt launches, bytes_to_device, bytes_to_host;
    double seconds;
    ModelSum model;
    KernelRecord *kernels; /* In the order of their first launch. */
} Profile;

void print_profile_as_json(FILE *out, const Profile *profile);
void print_profile_as_table(FILE *out, const Profile *profile);

#endif
