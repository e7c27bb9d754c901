#include "xcodeml/xmp_fortran_outline.h"

#include <string.h>

/* With it, a name stays within the 63 characters of Fortran. */
enum { KEPT_OF_NAME = 30 };

const char *fxmp_name(Arena *arena, const FXmpUnit *home, const char *name, const char *part) {
    uint64_t hash = hash_bytes(hash_bytes(HASH_SEED, home->key, strlen(home->key) + 1), name, strlen(name));
    return arena_format(arena, FXMP_PREFIX "%.*s_%08x%s%s", KEPT_OF_NAME, name, (unsigned)(hash ^ hash >> 32),
                        *part ? "_" : "", part);
}

const char *fxmp_ghost(Arena *arena, const FXmpVariable *array) {
    return fxmp_name(arena, array->home, array->variable.name, "whole");
}

const char *fxmp_description_name(Arena *arena, const char *module) {
    return fxmp_name(arena, &(FXmpUnit){.key = module}, module, "directives");
}
