/* The target of -fsanitize=acc: host code that works on the checked device's memory, one iteration at a time. */
#include "backends/targets.h"

enum { DEVICE_NOT_HOST = 4 };

static const TargetFacts checked_facts = {
    .name = "checked",
    .schedule = "",
    .device_names = (const char *const[]){NULL},
    .device_type = DEVICE_NOT_HOST,
    .is_the_host = true,
    .is_checked = true,
    .has_long_double = true,
    .has_recursion = true,
    .has_variable_arrays = true,
    .has_generic_pointers = true,
    .max_threads = 1,
    .threads_per_unit = 1,
    .private_size_limit = 1 << 16,
    .smallest_atomic = 1,
};

const Backend *checked_backend(Arena *arena, const Backend *device) {
    TargetFacts *facts = ARENA_NEW(arena, TargetFacts);
    *facts = checked_facts;
    if (device) {
        facts->device_names = device->schedules[0]->device_names;
        facts->device_type = device->schedules[0]->device_type;
    }
    Backend *backend = ARENA_NEW(arena, Backend);
    *backend = (Backend){.name = facts->name, .schedules = {facts}, .dialect = backend_host.dialect};
    return backend;
}
