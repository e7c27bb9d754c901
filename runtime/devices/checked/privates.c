#include "runtime/devices/checked/privates.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/checked/coherence.h"
#include "runtime/devices/checked/conflicts.h"

#include <string.h>

static Private *variables;
static size_t count, capacity;

static Private *variable_of(AcccSite *source) {
    for (Private *variable = variables; variable != variables + count; variable++)
        if (variable->source == source)
            return variable;
    if (count == capacity)
        variables = reallocate(variables, capacity = 2 * capacity + 8, sizeof *variables);
    variables[count] = (Private){.source = source, .site = site_of_kernel(source)};
    return &variables[count++];
}

void accc_check_private(AcccSite *source, void *address, long size) {
    Private *variable = variable_of(source);
    size = size > 0 ? size : 0;
    if (variable->shadow.start != (uintptr_t)address || variable->shadow.size != (size_t)size) {
        shadow_free(&variable->shadow);
        variable->shadow = shadow_new((uintptr_t)address, (size_t)size);
    }
    variable->birth = ++current_time;
    variable->last_site = variable->share_maker = NULL;
}

Private *private_at(uintptr_t address) {
    for (Private *variable = variables; variable != variables + count; variable++)
        if (address - variable->shadow.start < variable->shadow.size)
            return variable;
    return NULL;
}

static bool is_unset(Private *variable, const Access *access) {
    Cells cells = cells_of(&variable->shadow, access->address, access->size);
    for (size_t cell = cells.first; variable->shadow.stamps && cell < cells.end; cell++)
        if (stamp_time(variable->shadow.stamps[cell].write) >= variable->birth)
            return false;
    return true;
}

static void check_share(Private *variable, const Access *access) {
    Site *site = access->site;
    if (site->flags & ACCC_SITE_MAKES_SHARE)
        variable->share_maker = site;
    if (!variable->share_maker || site->is_reduction || (site->flags & ACCC_SITE_COMBINES))
        return;
    if (access->reads)
        report_unfinished_reduction(access, variable->share_maker);
    else
        variable->share_maker = NULL;
}

void private_check(Private *variable, Access *access, bool may_be_set_unseen, AcccInt gangs) {
    if (access->address + access->size > variable->shadow.start + variable->shadow.size)
        return;
    access->variable = variable;
    int flags = variable->source->flags;
    if (access->reads && (flags & ACCC_SITE_STARTS_UNSET) && !may_be_set_unseen && is_unset(variable, access))
        report_unset_private(access);
    if (gangs > 1 && (flags & ACCC_SITE_HOST_HAS_ORIGINAL) && (access->site->flags & ACCC_SITE_ATOMIC)) {
        report_atomic_on_own_copy(access);
        variable->has_race = true;
    }
    if (gangs > 1)
        check_share(variable, access);
    variable->has_race |= conflicts_check(&variable->shadow, access, variable->birth, true);
    variable->last_site = access->site;
}

static void lose_result(const Private *variable, Site *region) {
    const Shape *original = shape_named(variable->source->variable);
    size_t size = variable->shadow.size;
    if (!original || original->rank > 0 || copy_in(original->first, original->first + size) ||
        memcmp((void *)original->first, (void *)variable->shadow.start, size) == 0)
        return;
    Memory *memory = memory_allocate(size);
    if (!memory)
        fail("out of host memory");
    memcpy((void *)memory->start, (void *)variable->shadow.start, size);
    Copy *copy = copy_begin(memory, original->first, original->first + size, memory->start, original->name);
    copy->site = region;
    copy->is_firstprivate = true;
    coherence_agree(memory, memory->start, size, NULL, false);
    coherence_device_writes(
        &(Access){variable->last_site, .address = memory->start, .size = size, .memory = memory, .copy = copy}, false);
    memory_release(memory, region);
}

void privates_end_gang(Site *region, unsigned launch) {
    for (Private *variable = variables; variable != variables + count; variable++) {
        /* A gang that had no work may leave unread what the others have used. */
        if (variable->has_race || (variable->last_site && !(variable->last_site->flags & ACCC_SITE_WRITES)))
            variable->site->launch = launch;
        if (variable->last_site && variable->site->launch != launch &&
            (variable->source->flags & ACCC_SITE_HOST_HAS_ORIGINAL))
            lose_result(variable, region);
        shadow_free(&variable->shadow);
    }
    count = 0;
}
