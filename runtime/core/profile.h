/* ACCC_NOTIFY and ACCC_PROFILE: what the program launched and copied. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_H
#define ACCC_RUNTIME_CORE_PROFILE_H

#include "runtime/core/device.h"
#include "runtime/core/model_cost.h"

typedef struct Context Context;
typedef struct KernelRecord KernelRecord;

/* Reads the two variables. */
void profile_start(void);
/* Each process but the first adds its rank to the name of the file. */
void profile_set_rank(int rank);
bool profile_is_on(void);

/* Returns the record for profile_add_seconds, or NULL if the profile is off. */
KernelRecord *report_launch(const Context *context, const DeviceLaunch *launch);
/* A region that the calling thread runs itself is no launch on a device, and is not in the profile. */
void report_local_run(const DeviceLaunch *launch);
void report_transfer(const Context *context, bool is_to_device, const char *name, size_t size);
/* By the calling thread, also without a profile. */
unsigned long reported_downloads(void);

/* With a null `kernel` the time counts in the total alone. */
void profile_add_seconds(KernelRecord *kernel, double seconds);

/* The driver of a timed device calls this in each operation, and the host's clock is not read. The cost counts in the
 * total, and for the kernel that the calling thread is launching, if any. It does nothing unless the profile is on. */
void profile_add_cost(const ModelCost *cost);
void profile_set_launching_kernel(KernelRecord *kernel);

/* The profile names the device of the last launch, or if there was none, the first that is noted here. */
void profile_note_device(const Context *context);
void profile_name_device(const Context *context); /* As a launch would. */
bool profile_lacks_device(void);

/* Only the first call writes. */
void profile_write(void);

void profile_before_fork(void);
void profile_after_fork(bool is_child);

#endif
