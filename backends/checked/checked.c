/* The target of -fsanitize=acc: host code that works on the checked device's memory, one iteration at a time. */
#include "backends/targets.h"

enum { DEVICE_NOT_HOST = 4 };

const Backend *checked_backend(Arena *arena, const Backend *device) {
    static const char *const no_names[] = {NULL};
    TargetFacts *facts = ARENA_NEW(arena, TargetFacts);
    *facts = *backend_host.schedules[0];
    facts->name = "checked";
    facts->is_checked = true;
    facts->device_names = device ? device->schedules[0]->device_names : no_names;
    facts->device_type = device ? device->schedules[0]->device_type : DEVICE_NOT_HOST;
    Backend *backend = ARENA_NEW(arena, Backend);
    *backend = (Backend){.name = facts->name, .schedules = {facts}, .dialect = backend_host.dialect};
    return backend;
}
