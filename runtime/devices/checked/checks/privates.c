#include "runtime/devices/checked/checks/privates.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/checked/checks/coherence.h"
#include "runtime/devices/checked/checks/conflicts.h"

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
    variable->last_site = variable->reduction = NULL;
    variable->shared_nest = ACCC_NO_NEST;
}

Private *private_at(uintptr_t address) {
    for (Private *variable = variables; variable != variables + count; variable++)
        if (address - variable->shadow.start < variable->shadow.size)
            return variable;
    return NULL;
}

static bool is_set_since(Private *variable, const Access *access, uint64_t time) {
    Cells cells = cells_of(&variable->shadow, access->address, access->size);
    for (size_t cell = cells.first; variable->shadow.stamps && cell < cells.end; cell++)
        if (stamp_time(variable->shadow.stamps[cell].write) >= time)
            return true;
    return false;
}

static void check_share_of_reduction(Private *variable, const Access *access) {
    Site *site = access->site;
    if (site->is_reduction && (site->flags & ACCC_SITE_MAKES_SHARE))
        variable->reduction = site;
    if (!variable->reduction || site->is_reduction || (site->flags & ACCC_SITE_COMBINES))
        return;
    if (access->reads)
        report_unfinished_reduction(access, variable->reduction);
    else
        variable->reduction = NULL;
}

static void note_share_of_elements(Private *variable, const Access *access) {
    Shadow *shares = &variable->shares;
    if (variable->shared_nest != access->site->nest) {
        variable->shared_nest = access->site->nest;
        variable->shared_since = current_time;
    }
    if (shares->size != variable->shadow.size) {
        shadow_free(shares);
        *shares = shadow_new(0, variable->shadow.size);
        shadow_add_origins(shares);
    }
    Cells cells = cells_of(shares, access->address - variable->shadow.start, access->size);
    for (size_t cell = cells.first; cell < cells.end; cell++)
        shares->origins[cell] = origin_from(CELL_DEVICE_NEWER, access->site);
}

/* After a gang loop, the elements of the other gangs' iterations still have their old values. */
static void check_share_of_elements(Private *variable, const Access *access) {
    const Site *site = access->site;
    if (site->is_reduction || (site->flags & ACCC_SITE_COMBINES))
        return;
    if (site->flags & ACCC_SITE_MAKES_SHARE)
        note_share_of_elements(variable, access);
    if (!access->reads || variable->shared_nest == ACCC_NO_NEST || variable->shared_nest == site->nest)
        return;
    size_t cell = cells_around(&variable->shares, access->address - variable->shadow.start, access->size).first;
    Site *store = origin_site(variable->shares.origins[cell]);
    if (store && store->nest == variable->shared_nest && !is_set_since(variable, access, variable->shared_since))
        report_foreign_share(access, store);
}

/* Only the gang that ran a loop's last iteration has the value that this left in a temporary. */
static void check_last_value(const Private *variable, const Access *access) {
    Site *store = variable->last_site;
    if (access->reads && store && !store->is_reduction && (store->flags & ACCC_SITE_MAKES_SHARE))
        report_last_value(access, store);
}

void private_check(Private *variable, Access *access, bool may_be_set_unseen, AcccInt gangs) {
    if (access->address + access->size > variable->shadow.start + variable->shadow.size)
        return;
    access->variable = variable;
    int flags = variable->source->flags;
    if (access->reads && (flags & ACCC_SITE_STARTS_UNSET) && !may_be_set_unseen &&
        !is_set_since(variable, access, variable->birth))
        report_unset_private(access);
    if (gangs > 1 && (flags & ACCC_SITE_HOST_HAS_ORIGINAL) && (access->site->flags & ACCC_SITE_ATOMIC)) {
        report_atomic_on_own_copy(access);
        variable->is_no_result = true;
    }
    if (gangs > 1) {
        check_share_of_reduction(variable, access);
        if (flags & ACCC_SITE_HOST_HAS_ORIGINAL)
            check_last_value(variable, access);
        else
            check_share_of_elements(variable, access);
    }
    variable->is_no_result |= conflicts_check(&variable->shadow, access, variable->birth, true);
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

void privates_end_gang(Site *region) {
    for (Private *variable = variables; variable != variables + count; variable++) {
        /* A gang that had no work may leave unread what the others have used. */
        variable->is_no_result |= variable->last_site && !(variable->last_site->flags & ACCC_SITE_WRITES);
        if (variable->last_site && !variable->is_no_result && (variable->source->flags & ACCC_SITE_HOST_HAS_ORIGINAL))
            lose_result(variable, region);
        shadow_free(&variable->shadow);
        variable->last_site = NULL;
    }
}

void privates_end_launch(void) {
    for (; count > 0; count--)
        shadow_free(&variables[count - 1].shares);
}
