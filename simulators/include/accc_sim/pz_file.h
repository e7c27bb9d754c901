/* A .pz file is a header, in the host's byte order, and then its contents. Those of version 1 were one module
 * (module.h), which made no events. */
#ifndef ACCC_SIM_PZ_FILE_H
#define ACCC_SIM_PZ_FILE_H

#include <stddef.h>
#include <stdint.h>

#define ACCC_PZ_MAGIC "accc.pz"
enum { ACCC_PZ_VERSION = 2 };

typedef struct AcccPzHeader {
    char magic[sizeof ACCC_PZ_MAGIC];
    uint32_t version;
    uint32_t checksum; /* Of the contents. The system's loader would crash on a damaged module. */
    uint64_t size;
} AcccPzHeader;

/* Starts the contents. The timed module follows it, and the fast one takes the rest. */
typedef struct AcccPzIndex {
    uint64_t timed_size;
    uint64_t is_rough; /* Its events come from the host compiler's hooks. */
} AcccPzIndex;

/* 32-bit FNV-1a. */
static inline uint32_t accc_pz_checksum(const void *bytes, size_t size) {
    uint32_t hash = UINT32_C(0x811c9dc5);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT32_C(0x01000193);
    return hash;
}

#endif
