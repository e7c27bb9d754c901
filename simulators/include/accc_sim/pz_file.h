/* A .pz file is this header, in the host's byte order, and then a module (module.h). */
#ifndef ACCC_SIM_PZ_FILE_H
#define ACCC_SIM_PZ_FILE_H

#include <stddef.h>
#include <stdint.h>

#define ACCC_PZ_MAGIC "accc.pz"
enum { ACCC_PZ_VERSION = 1 };

typedef struct AcccPzHeader {
    char magic[sizeof ACCC_PZ_MAGIC];
    uint32_t version;
    uint32_t checksum; /* Of the module. The system's loader would crash on a damaged one. */
    uint64_t module_size;
} AcccPzHeader;

/* 32-bit FNV-1a. */
static inline uint32_t accc_pz_checksum(const void *bytes, size_t size) {
    uint32_t hash = UINT32_C(0x811c9dc5);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT32_C(0x01000193);
    return hash;
}

#endif
