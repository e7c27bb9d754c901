/* The kinds of device that the runtime knows, and the devices that each has on this machine. */
#ifndef ACCC_RUNTIME_CORE_TARGETS_H
#define ACCC_RUNTIME_CORE_TARGETS_H

#include "runtime/core/device.h"
#include "runtime/include/openacc.h"

typedef struct Context Context;

typedef struct Target {
    const char *name, *alias;
    acc_device_t type;
    const DeviceDriver *hardware, *simulator; /* Either may be NULL. */
} Target;

enum { TARGET_HOST = 0, TARGET_CHECKED = 5, TARGET_COUNT };
extern const Target targets[TARGET_COUNT];

/* A target's hardware, or where it has none, its simulators. */
typedef struct DeviceList {
    const DeviceDriver *driver;
    int count;
    Context *contexts;
    const char *no_hardware_reason;
} DeviceList;

/* These return NULL for what they do not know. Case does not matter in a name. */
const Target *target_named(const char *name);
const Target *target_of_type(acc_device_t type);

/* Loads the target's driver at the first call. */
const DeviceList *target_devices(const Target *target);

/* Visits the contexts of the drivers that are loaded, always in the same order. */
void for_each_context(void (*visit)(Context *context, void *argument), void *argument);

/* Keep the contexts that a child can use, and the lists of them, consistent across fork. */
void targets_before_fork(void);
void targets_after_fork(bool is_child);

#endif
