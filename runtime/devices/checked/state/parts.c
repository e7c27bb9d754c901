#include "runtime/devices/checked/state/parts.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/units.h"
#include "runtime/devices/checked/state/lock.h"
#include "runtime/include/accc_check_abi.h"

#include <stdlib.h>
#include <string.h>

typedef struct Part {
    struct Part *next;
    const void *owner;
    char *name;
    uintptr_t address;
    int rank;
    AcccPartAxis axes[SHAPE_MAX_RANK];
} Part;

static Part *parts; /* The latest first, since a dummy argument may have its actual argument's name. */

static void forget_part(const void *owner) {
    Part **link = &parts;
    while (*link && (*link)->owner != owner)
        link = &(*link)->next;
    Part *part = *link;
    if (!part)
        return;
    *link = part->next;
    free(part->name);
    free(part);
}

void accc_check_part(const void *owner, const char *name, const void *address, int rank, const AcccPartAxis *axes) {
    if (!units_are_checked())
        return;
    checks_lock();
    forget_part(owner);
    if (address && rank <= SHAPE_MAX_RANK) {
        Part *part = allocate_zeroed(1, sizeof *part);
        *part = (Part){parts, owner, copy_text(name), (uintptr_t)address, .rank = rank};
        memcpy(part->axes, axes, (size_t)rank * sizeof *axes);
        parts = part;
    }
    checks_unlock();
}

/* A procedure that takes the part as a plain array of another name counts its elements in its own way. */
void parts_make_global(Shape *shape) {
    const Part *part = parts;
    while (part && (part->address != shape->first || strcasecmp(part->name, shape->name) != 0))
        part = part->next;
    if (!part)
        return;
    shape->is_distributed = true;
    shape->rank = part->rank;
    for (int i = 0; i < part->rank; i++) {
        const AcccPartAxis *axis = &part->axes[shape->is_fortran ? i : part->rank - 1 - i];
        shape->lower[i] = axis->lower;
        shape->strides[i] = axis->stride;
        shape->cycles[i] = (Cycle){axis->origin, axis->width, axis->period};
    }
}
