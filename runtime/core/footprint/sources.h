/* The numbers that a region will find in its arguments and in the memory that they point to. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_SOURCES_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_SOURCES_H

#include "runtime/core/context.h"
#include "runtime/core/footprint/values.h"

typedef struct Source {
    uintptr_t start, end; /* Around the bytes that have been read. */
    const Mapping *mapping;
    char *device_bytes; /* A copy of what that mapping holds. */
    bool is_distrusted; /* The region may change it under another name. */
} Source;

typedef struct Sources {
    Context *context;
    const AcccArgument *arguments;
    int count;
    Source *of_argument;
} Sources;

Sources sources_new(Context *context, const AcccArgument *arguments, int count);
void sources_free(Sources *sources);

/* Returns false if the value is not known, as is one on the device unless the caller `may_wait`. */
bool read_source(Sources *sources, int argument, int64_t offset, int type, bool may_wait, Exact *value);

/* Stops trusting what was read from these bytes, other than through `writer`. Returns whether anything was. */
bool distrust_sources(Sources *sources, int writer, uintptr_t start, uintptr_t end);

#endif
