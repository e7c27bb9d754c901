/* Why an operation of a simulator failed. */
#ifndef ACCC_SIMULATORS_COMMON_ERROR_H
#define ACCC_SIMULATORS_COMMON_ERROR_H

#include <stdbool.h>

typedef struct SimError {
    char text[1024];
} SimError;

/* Both return false, for the caller to pass on. */
bool sim_fail(SimError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool sim_fail_append(SimError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
