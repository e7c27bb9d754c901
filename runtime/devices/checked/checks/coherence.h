/* Which side has the newer value of each cell, and the reads of the other.
 *
 * A read is stale only if the two values differ. Where the bytes show that code without hooks has changed one of them,
 * they count for more than the state does. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_COHERENCE_H
#define ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_COHERENCE_H

#include "runtime/devices/checked/reports/reports.h"

void coherence_device_reads(const Access *access);
/* Before the store. A pointer into device memory is how the program means the two sides to differ. */
void coherence_device_writes(const Access *access, bool is_device_pointer);
/* The host's values of these bytes are to count as the old ones. */
void coherence_learn_host(const Copy *copy, uintptr_t device, size_t size);
/* A kernel may read from `start` up to the result, which is at most `end`, without a report. */
uintptr_t coherence_sound_end(const Memory *memory, uintptr_t start, uintptr_t end);

/* The copy may be a lost one. `start` and `end` are host addresses within it. */
void coherence_host_reads(Copy *copy, uintptr_t start, uintptr_t end, Site *site, bool only_copies);
/* May forget a lost copy. */
void coherence_host_writes(Copy *copy, uintptr_t start, uintptr_t end, Site *site);

/* These bytes are about to be copied back, as their mapping ends. */
void coherence_before_last_copy(Copy *copy, uintptr_t device, size_t size);
/* After a transfer between the bytes at `device` and the host's that they stand for, or with no site, after a store of
 * the runtime's own. */
void coherence_agree(Memory *memory, uintptr_t device, size_t size, Site *site, bool is_download);

#endif
