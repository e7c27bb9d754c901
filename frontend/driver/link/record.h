/* What an object tells the link about its regions and routines.
 *
 * Records stand end to end in the section .accc.units. It is not loaded, so it costs a running program nothing and no
 * linker collects it as garbage. Objects that users keep depend on the format, whose numbers have 32 bits:
 *
 *     "ACCC"  version  flags  description size  excerpt size  packed size  description  packed excerpt
 *
 * The description is quoted words: the source's path, its targets, then its kernel options. The excerpt is XcodeML,
 * packed by zlib. Only a file that exports routines or is unfinished has one. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_RECORD_H
#define ACCC_FRONTEND_DRIVER_LINK_RECORD_H

#include "frontend/driver/compile/kernels.h"

typedef struct ObjectRecord {
    const char *path;
    KernelOptions options;
    bool has_regions;
    bool is_unfinished; /* Its kernels are to be made at link time. */
    const char *packed;
    size_t packed_size, excerpt_size;
} ObjectRecord;

typedef LIST(ObjectRecord) ObjectRecordList;

/* Appends top-level assembly that defines the file's record, if it needs one, and a marker per routine that it exports.
 */
bool record_append(const Kernels *kernels, Buffer *host_code);

/* The symbol that makes a linker take the archive member with that routine. */
const char *record_marker(Arena *arena, const char *routine);

/* The records of the objects that went into a linked file. Returns false after reporting an error. */
bool records_read(const Driver *driver, const char *path, ObjectRecordList *records);

/* For a record whose `excerpt_size` is not 0. Returns NULL after reporting an error. */
const AccUnit *record_analyse(const Driver *driver, const ObjectRecord *record);

#endif
