/* The lines under the profile's table that say where time is lost, and what would mend it. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_ADVICE_H
#define ACCC_RUNTIME_CORE_PROFILE_ADVICE_H

#include "runtime/core/profile/records.h"

#include <stdio.h>

/* `seconds` is the time of all kernels and transfers. */
void print_advice(FILE *out, const Records *records, double seconds);

#endif
