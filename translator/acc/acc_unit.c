#include "translator/acc/acc_unit.h"

#include "translator/acc/captures.h"
#include "translator/acc/checks/checks.h"
#include "translator/acc/layouts.h"
#include "translator/acc/lifetimes.h"
#include "translator/acc/reach.h"
#include "translator/acc/uses.h"

static RegionKind region_kind(const Construct *construct) {
    DirectiveKind kind = construct->directive->kind;
    if (kind == DIRECTIVE_SERIAL || kind == DIRECTIVE_SERIAL_LOOP)
        return REGION_SERIAL;
    return is_in_kernels(construct) ? REGION_KERNELS : REGION_PARALLEL;
}

static void add_region(AccUnit *acc, const Construct *construct) {
    Region *region = ARENA_NEW(acc->unit->arena, Region);
    *region = (Region){region_kind(construct), acc->regions.count, construct->node, .function = construct->function};
    find_captures(acc, region);
    LIST_PUSH(acc->unit->arena, acc->regions, region);
}

static void check_construct(const AccUnit *acc, const Construct *construct) {
    check_nesting(acc, construct);
    check_operands(acc, construct);
    check_references(acc, construct);
    check_private_copies(acc, construct);
    check_declare(acc, construct);
    check_routine(acc, construct);
    check_loop_form(acc, construct);
    check_loop_levels(acc, construct);
    check_atomic(acc, construct);
}

AccUnit *acc_analyse(Unit *unit) {
    AccUnit *acc = ARENA_NEW(unit->arena, AccUnit);
    acc->unit = unit;
    acc->outline = outline_unit(unit);
    acc->lifetimes = find_lifetimes(acc->outline);
    find_device_code(acc);
    LIST_FOR (construct, acc->outline->constructs) {
        check_construct(acc, construct);
        LIST_PUSH(unit->arena, acc->layouts, find_layouts(acc->outline, construct));
        if (construct->compute == construct)
            add_region(acc, construct);
    }
    LIST_FOR (call, acc->outline->calls) {
        check_call_level(acc, call);
        check_nohost_call(acc, call);
    }
    LIST_FOR (function, acc->outline->functions_with_directives)
        check_jumps(acc, function);
    return unit->diagnostics->error_count ? NULL : acc;
}

bool acc_changes_unnamed_copy(const Region *region, const Capture *capture) {
    /* A kernels construct makes a number private only if the host has no use for it. */
    return region->kind != REGION_KERNELS && (capture->kind == CAPTURE_VALUE || capture->kind == CAPTURE_PRIVATE) &&
           !capture->reference && type_is_arithmetic(capture->symbol->type) &&
           use_of(region->uses, capture->symbol)->whole.is_written;
}

const Routine *acc_find_routine(const AccUnit *acc, const Symbol *function) {
    return map_get(&acc->routine_of_symbol, function);
}

bool acc_is_fortran(const AccUnit *acc) {
    return acc->unit->language == LANGUAGE_FORTRAN;
}

bool acc_is_device_function(const AccUnit *acc, const Symbol *function) {
    return map_get(&acc->device_function_set, function);
}

bool acc_is_nohost(const AccUnit *acc, const Symbol *function) {
    const Routine *routine = acc_find_routine(acc, function);
    return routine && routine->is_nohost;
}

const char *acc_global_key(const Unit *unit, const Symbol *variable) {
    if (variable->storage == STORAGE_STATIC)
        return arena_format(unit->arena, "%s.%s", variable->name, unit->id);
    return variable->assembler_name ? variable->assembler_name : variable->name;
}

const char *acc_module_symbol(const AccUnit *acc) {
    return arena_format(acc->unit->arena, "%s%s",
                        acc->regions_need_import ? ACC_UNFINISHED_MODULE_PREFIX : "accc_module_", acc->unit->id);
}
