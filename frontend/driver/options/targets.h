/* The value of -target. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_TARGETS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_TARGETS_H

#include "backends/backend.h"

typedef LIST(const Backend *) BackendList;

typedef struct Targets {
    bool is_automatic;    /* A target that cannot run the code is then left out, with a warning. */
    BackendList backends; /* Empty for "auto" until targets_resolve has looked at the machine. */
} Targets;

StringList target_names(Arena *arena);

/* `list` is "auto", or names between commas. Returns false after reporting an error. */
bool targets_parse(Diagnostics *diagnostics, const char *list, Targets *targets);
bool targets_are_known(Arena *arena, const char *list);

/* The backends to build for. Finding out what is installed takes time, so only files with directives ask. */
BackendList targets_resolve(Arena *arena, const Targets *targets);

bool backends_contain(BackendList list, const Backend *backend);
/* Their names between commas. */
const char *backends_spell(Arena *arena, BackendList list);

#endif
