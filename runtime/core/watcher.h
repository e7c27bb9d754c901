/* What a device that checks the program is told, beyond the work that it is given. The context is locked, except for
 * `wait`. */
#ifndef ACCC_RUNTIME_CORE_WATCHER_H
#define ACCC_RUNTIME_CORE_WATCHER_H

#include "runtime/core/compute/run.h"
#include "runtime/core/data/section.h"

struct DeviceWatcher {
    /* The work that follows is on this queue of the program's, or is ACCC_ASYNC_SYNC. */
    void (*use_queue)(int async);
    /* Queue `async`, or with ACCC_ASYNC_SYNC the host, waits for a queue or for ALL_QUEUES. */
    void (*wait)(int awaited, int async);

    /* acc_malloc gives the allocation to the program. */
    void (*hand_out)(void *address);
    /* A mapping has been made for a section, or with NULL by acc_map_data. It is unmapped only if its memory outlasts
     * it, as the program's own or a room does. */
    void (*map)(const Mapping *mapping, const Section *section);
    void (*unmap)(const Mapping *mapping);
    /* After each copy between host and device. Unless `is_users`, it is the runtime's own. */
    void (*transfer)(Operation *operation, bool is_download, uintptr_t host, uintptr_t device, size_t size,
                     bool is_users);

    /* Whether a region may attach a pointer in this mapping although the program has not. */
    bool (*may_attach)(const Mapping *holder, const char *name);
    /* Its arguments are resolved, and its launcher is next. */
    void (*begin_region)(const Run *run);
};

/* Tells the context's watcher, if it has one. */
#define WATCH(context, event, ...) \
    ((context)->driver->watcher ? (context)->driver->watcher->event(__VA_ARGS__) : (void)0)

#endif
