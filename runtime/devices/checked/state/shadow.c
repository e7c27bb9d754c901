#include "runtime/devices/checked/state/shadow.h"

#include "runtime/core/support/failure.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SHIFT = 3 };

static size_t cell_count(const Shadow *shadow) {
    return (shadow->size >> shadow->shift) + 1;
}

Shadow shadow_new(uintptr_t start, size_t size) {
    return (Shadow){.start = start, .size = size, .shift = LARGEST_SHIFT};
}

void shadow_free(Shadow *shadow) {
    free(shadow->origins);
    free(shadow->stamps);
    *shadow = (Shadow){0};
}

void shadow_add_origins(Shadow *shadow) {
    if (!shadow->origins)
        shadow->origins = allocate_zeroed(cell_count(shadow), sizeof *shadow->origins);
}

void shadow_add_stamps(Shadow *shadow) {
    if (!shadow->stamps)
        shadow->stamps = allocate_zeroed(cell_count(shadow), sizeof *shadow->stamps);
}

/* Blank cells are not stored, so that memory which the program does not use has no shadow in use either. */
void shadow_split(Shadow *shadow, size_t boundaries) {
    Shadow old = *shadow;
    *shadow = (Shadow){.start = old.start, .size = old.size, .shift = __builtin_ctzl(boundaries)};
    int steps = old.shift - shadow->shift;
    if (old.origins)
        shadow_add_origins(shadow);
    if (old.stamps)
        shadow_add_stamps(shadow);
    for (size_t cell = 0, count = cell_count(shadow); cell < count; cell++) {
        if (old.origins && old.origins[cell >> steps])
            shadow->origins[cell] = old.origins[cell >> steps];
        if (old.stamps && (old.stamps[cell >> steps].write || old.stamps[cell >> steps].read))
            shadow->stamps[cell] = old.stamps[cell >> steps];
    }
    shadow_free(&old);
}
