/* What is said of each kind of mistake: what happened, the other place that has a part in it, and how to mend it. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_REPORTS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_REPORTS_H

#include "runtime/devices/checked/reports/findings.h"
#include "runtime/devices/checked/state/memory.h"
#include "runtime/devices/checked/state/order.h"

/* To device memory, or to a private variable of a kernel. */
typedef struct Access {
    Site *site;
    const AcccSite *source; /* NULL if it is a directive that makes it. */
    uintptr_t address;
    size_t size;
    bool reads, writes;
    const void *value; /* What is to be stored, if that is known. */
    Memory *memory;
    Copy *copy;
    const struct Private *variable; /* In place of those two. */
} Access;

typedef struct Race {
    Site *earlier;
    bool earlier_writes;
    Site *loop; /* Or the region, between gangs. */
    bool is_between_gangs;
    bool was_read_back; /* The launch has read the cell too. */
} Race;

/* How an access came by an address in the host's memory. */
typedef struct HostPointer {
    const char *text; /* The pointer as the user wrote it, or NULL if it is unknown. */
    uintptr_t value;
    uintptr_t address;  /* Of the access. */
    const Copy *holder; /* NULL if the region was given it. */
    Site *region;
} HostPointer;

/* The addresses are the device's. A NULL `writer` is code without hooks. */
void report_out_of_bounds(const Access *access);
void report_unset_on_device(const Access *access);
void report_unset_private(const Access *access);
void report_unset_on_host(const Copy *copy, uintptr_t address, Site *reader, Site *transfer);
void report_stale_on_device(const Access *access, uintptr_t address, Site *writer);
void report_stale_on_host(const Copy *copy, uintptr_t address, Site *reader, Site *writer);
void report_undone_change(const Copy *copy, uintptr_t address, Site *reader, Site *writer);
void report_race(const Access *access, Race race);
void report_atomic_on_own_copy(const Access *access);
void report_unfinished_reduction(const Access *access, Site *reduction);
void report_foreign_share(const Access *access, Site *store);
void report_last_value(const Access *access, Site *store);
void report_repeated_update(Site *update, Site *region, Site *loop);
void report_missing_wait_on_device(const Access *access, uintptr_t address, const Step *step, Site *earlier,
                                   bool earlier_writes);
/* `action` is that of accc_check_host. Here the address is the host's. */
void report_missing_wait_on_host(Site *site, int action, uintptr_t address, const Step *step, bool is_by_host);
void report_host_pointer(const Access *access, HostPointer pointer);
void report_device_pointer(Site *site, bool writes, const Memory *memory, uintptr_t address);
void report_stray_loop(Site *loop, const char *function);

#endif
