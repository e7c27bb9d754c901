#include "frontend/driver/options/targets.h"

#include "frontend/driver/support/words.h"

#include <string.h>

static const Backend *find_backend(const char *name) {
    static const char *const aliases[][2] = {
        {"gpu", "cuda"}, {"nvidia", "cuda"}, {"tesla", "cuda"}, {"multicore", "host"}};
    for (int i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    for (int i = 0; backends[i]; i++)
        if (strcmp(name, backends[i]->name) == 0)
            return backends[i];
    return NULL;
}

/* Returns the first name that is not a target's, or NULL. */
static const char *read_list(Arena *arena, const char *list, Targets *targets) {
    *targets = (Targets){.is_automatic = strcmp(list, "auto") == 0};
    if (targets->is_automatic)
        return NULL;
    StringList names = words_split_at(arena, list, ",");
    LIST_FOR (name, names) {
        const Backend *backend = find_backend(name);
        if (!backend)
            return name;
        if (!backends_contain(targets->backends, backend))
            LIST_PUSH(arena, targets->backends, backend);
    }
    return names.count == 0 ? list : NULL;
}

StringList target_names(Arena *arena) {
    StringList names = {0};
    for (int i = 0; backends[i]; i++)
        LIST_PUSH(arena, names, backends[i]->name);
    return names;
}

bool targets_parse(Diagnostics *diagnostics, const char *list, Targets *targets) {
    const char *unknown = read_list(diagnostics->arena, list, targets);
    if (!unknown)
        return true;
    diag_error(diagnostics, (Location){0}, "unknown target '%s': give 'auto', or a list of %s", unknown,
               words_join(diagnostics->arena, target_names(diagnostics->arena), ", "));
    return false;
}

bool targets_are_known(Arena *arena, const char *list) {
    Targets targets;
    return read_list(arena, list, &targets) == NULL;
}

BackendList targets_resolve(Arena *arena, const Targets *targets) {
    if (targets->backends.count > 0)
        return targets->backends;
    BackendList found = {0};
    for (int i = 0; backends[i]; i++)
        if (i == 0 || (backends[i]->is_automatic && backends[i]->is_automatic()))
            LIST_PUSH(arena, found, backends[i]);
    return found;
}

bool backends_contain(BackendList list, const Backend *backend) {
    LIST_FOR (item, list)
        if (item == backend)
            return true;
    return false;
}

const char *backends_spell(Arena *arena, BackendList list) {
    StringList names = {0};
    LIST_FOR (backend, list)
        LIST_PUSH(arena, names, backend->name);
    return words_join(arena, names, ",");
}
