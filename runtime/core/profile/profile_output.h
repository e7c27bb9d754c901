/* The profile's figures, and their two printed forms. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_PROFILE_OUTPUT_H
#define ACCC_RUNTIME_CORE_PROFILE_PROFILE_OUTPUT_H

#include "runtime/core/profile/records.h"
#include "runtime/core/support/ranks.h"

#include <stdio.h>

typedef struct Profile {
    const Context *context; /* NULL if the program stopped before it had a device. */
    AcccInt launches, bytes_to_device, bytes_to_host;
    double seconds;
    ModelSum model;
    Rank rank;
    Records records;
} Profile;

void print_profile_as_json(FILE *out, const Profile *profile);
void print_profile_as_table(FILE *out, const Profile *profile);

#endif
