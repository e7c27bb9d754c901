/* Finds where the device's results differ from the host's. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_DIFFERENCES_H
#define ACCC_RUNTIME_CORE_COMPARE_DIFFERENCES_H

#include "runtime/core/compare/options.h"
#include "runtime/core/compare/snapshot.h"

enum { ELEMENT_TEXT_SIZE = 256, VALUE_TEXT_SIZE = 80 };

typedef struct Differences {
    size_t count;
    /* Of the first. */
    char element[ELEMENT_TEXT_SIZE];
    char before[VALUE_TEXT_SIZE], on_device[VALUE_TEXT_SIZE], on_host[VALUE_TEXT_SIZE];
} Differences;

/* Both runs have finished. */
Differences find_differences(const Snapshot *snapshot, Tolerance tolerance);

#endif
