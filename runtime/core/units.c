#include "runtime/core/units.h"

#include "runtime/core/support/failure.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static char linked_target_names[128];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const AcccUnit **units;
static size_t unit_count;
static Declaration *declarations;
static atomic_ulong last_serial;
static atomic_bool are_checked;

void units_lock(void) {
    pthread_mutex_lock(&lock);
}

void units_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void units_add(const AcccUnit *unit) {
    units_lock();
    units = reallocate(units, unit_count + 1, sizeof *units);
    units[unit_count++] = unit;
    units_unlock();
}

static const AcccUnit *first_unit_with_kernels(void) {
    for (size_t i = 0; i < unit_count; i++)
        if (units[i]->module)
            return units[i];
    return NULL;
}

static void remove_declarations(const AcccUnit *unit) {
    for (Declaration **link = &declarations; *link;) {
        Declaration *declaration = *link;
        if (declaration->unit != unit) {
            link = &declaration->next;
            continue;
        }
        *link = declaration->next;
        for (int i = 0; i < declaration->directive.item_count; i++)
            free((void *)declaration->directive.items[i].bounds);
        free((void *)declaration->directive.items);
        free(declaration);
    }
}

bool units_remove(const AcccUnit *unit) {
    units_lock();
    size_t kept = 0;
    for (size_t i = 0; i < unit_count; i++)
        if (units[i] != unit)
            units[kept++] = units[i];
    unit_count = kept;
    remove_declarations(unit);
    bool was_last = unit->module && !first_unit_with_kernels();
    units_unlock();
    return was_last;
}

static bool list_has(const TargetList *list, const Target *target) {
    for (int i = 0; i < list->count; i++)
        if (list->targets[i] == target)
            return true;
    return false;
}

static void list_add(TargetList *list, const Target *target) {
    if (target && !list_has(list, target))
        list->targets[list->count++] = target;
}

static TargetList requested_targets(const AcccModule *module) {
    TargetList list = {0};
    for (int i = 0; i < module->image_count; i++)
        if (module->images[i].is_requested)
            list_add(&list, target_named(module->images[i].target));
    return list;
}

/* Only constructors call this, and the loader runs those one at a time. */
void accc_name_targets(const char *names) {
    if (!*linked_target_names)
        snprintf(linked_target_names, sizeof linked_target_names, "%s", names);
}

static TargetList linked_targets(void) {
    TargetList list = {0};
    for (const char *rest = linked_target_names; *rest;) {
        char name[16];
        int length = (int)strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", length, rest);
        list_add(&list, target_named(name));
        rest += length + (rest[length] == ',');
    }
    return list;
}

bool link_names_target(const Target *target) {
    TargetList linked = linked_targets();
    return list_has(&linked, target);
}

static TargetList targets_without_kernels(void) {
    TargetList list = linked_targets();
    if (list.count == 0)
        for (int i = 0; i < TARGET_CHECKED; i++)
            list_add(&list, &targets[i]);
    return list;
}

static TargetList intersect(TargetList first, TargetList second) {
    TargetList both = {0};
    for (int i = 0; i < first.count; i++)
        if (list_has(&second, first.targets[i]))
            list_add(&both, first.targets[i]);
    return both;
}

void units_ask_for_checks(void) {
    are_checked = true;
}

bool units_are_checked(void) {
    return are_checked;
}

const Target *first_linked_device(void) {
    TargetList linked = linked_targets();
    for (int i = 0; i < linked.count; i++)
        if (linked.targets[i] != &targets[TARGET_HOST])
            return linked.targets[i];
    return NULL;
}

TargetList units_shared_targets(void) {
    if (are_checked)
        return (TargetList){1, {&targets[TARGET_CHECKED]}};
    units_lock();
    const AcccUnit *first = first_unit_with_kernels();
    TargetList shared = first ? requested_targets(first->module) : targets_without_kernels();
    for (size_t i = 0; i < unit_count; i++)
        if (units[i]->module)
            shared = intersect(shared, requested_targets(units[i]->module));
    units_unlock();
    return shared;
}

bool units_support(const Target *target) {
    TargetList shared = units_shared_targets();
    return target == &targets[TARGET_HOST] || list_has(&shared, target);
}

void units_describe_targets(FILE *out) {
    bool is_described[1 << TARGET_COUNT] = {false};
    units_lock();
    for (size_t i = 0; i < unit_count; i++) {
        if (!units[i]->module)
            continue;
        TargetList list = requested_targets(units[i]->module);
        unsigned set = 0;
        for (int k = 0; k < list.count; k++)
            set |= 1U << (list.targets[k] - targets);
        if (is_described[set])
            continue;
        is_described[set] = true;
        fprintf(out, "\n  %s was compiled with -target=", units[i]->file);
        for (int k = 0; k < list.count; k++)
            fprintf(out, "%s%s", k ? "," : "", list.targets[k]->name);
    }
    units_unlock();
}

/* Keeps the entry that knows the variable's size. */
static const AcccGlobal *better_global(const AcccGlobal *best, const AcccUnit *unit, const char *key) {
    for (int i = 0; i < unit->global_count && !(best && best->size); i++)
        if (strcmp(unit->globals[i].key, key) == 0)
            best = &unit->globals[i];
    return best;
}

AcccGlobal units_find_global(const AcccUnit *nearest, const char *key) {
    units_lock();
    const AcccGlobal *global = better_global(NULL, nearest, key);
    for (size_t i = 0; i < unit_count; i++)
        global = better_global(global, units[i], key);
    units_unlock();
    if (!global)
        fail("a routine uses the variable '%s', but no file that is loaded provides it", key);
    return *global;
}

static void *duplicate(const void *array, int count, size_t size) {
    return count ? memcpy(allocate_zeroed(count, size), array, count * size) : NULL;
}

static Declaration *new_declaration(const AcccUnit *unit, const AcccDirective *directive) {
    AcccItem *items = duplicate(directive->items, directive->item_count, sizeof *items);
    for (int i = 0; i < directive->item_count; i++)
        items[i].bounds = duplicate(items[i].bounds, items[i].rank, sizeof *items[i].bounds);
    Declaration *declaration = allocate_zeroed(1, sizeof *declaration);
    *declaration = (Declaration){.unit = unit, .serial = ++last_serial, .directive = *directive};
    declaration->directive.items = items;
    return declaration;
}

/* A directive on a static variable in a function comes again with every call. */
static bool repeats(const Declaration *earlier, const AcccUnit *unit, const AcccDirective *directive) {
    const AcccDirective *other = &earlier->directive;
    return earlier->unit == unit && other->line == directive->line && other->item_count == directive->item_count &&
           other->items[0].base == directive->items[0].base;
}

void units_add_declaration(const AcccUnit *unit, const AcccDirective *directive) {
    if (directive->item_count == 0)
        return;
    units_lock();
    Declaration **link = &declarations;
    while (*link && !repeats(*link, unit, directive))
        link = &(*link)->next;
    if (!*link)
        *link = new_declaration(unit, directive);
    units_unlock();
}

const Declaration *units_declaration_after(unsigned long serial) {
    if (serial == last_serial)
        return NULL;
    units_lock();
    const Declaration *declaration = declarations;
    while (declaration && declaration->serial <= serial)
        declaration = declaration->next;
    units_unlock();
    return declaration;
}
