/* Gang, worker and vector loops, and calls of routines, must each use a lower level than what is around them. */
#include "translator/acc/levels.h"
#include "translator/acc/checks/checks.h"

/* A loop or a call, and the highest level that it uses. */
typedef struct Demand {
    const char *description;
    Location loc;
    NestingLevel level;
    const Node *function;
    const Construct *around;
} Demand;

static bool report_loop_clash(const AccUnit *acc, const Demand *demand, const Construct *loop, NestingLevel level) {
    diag_error(acc->unit->diagnostics, demand->loc, "%s cannot be inside a '%s' loop", demand->description,
               nesting_level_name(level));
    diag_note(acc->unit->diagnostics, loop->node->loc, "the enclosing loop is here");
    return false;
}

static bool fits_in_loops(const AccUnit *acc, const Demand *demand, const char *device_type) {
    for (const Construct *outer = demand->around; outer; outer = outer->parent) {
        NestingLevel lowest = written_levels(outer, device_type).lowest;
        if (lowest != NESTING_SEQ && lowest <= demand->level)
            return report_loop_clash(acc, demand, outer, lowest);
    }
    return true;
}

/* Older code maps a nest to a grid by repeating levels, as in `gang vector` around `gang vector`. */
static bool fits_in_kernels_loops(const AccUnit *acc, const Demand *demand, const char *device_type) {
    const Construct *outermost = NULL;
    for (const Construct *outer = demand->around; outer; outer = outer->parent) {
        NestingLevel highest = written_levels(outer, device_type).highest;
        if (highest >= demand->level)
            return true;
        if (highest != NESTING_SEQ)
            outermost = outer;
    }
    return !outermost || report_loop_clash(acc, demand, outermost, written_levels(outermost, device_type).highest);
}

static void check_against_routine(const AccUnit *acc, const Demand *demand, const char *device_type) {
    const Routine *routine = acc_find_routine(acc, demand->function->symbol);
    if (!routine)
        return;
    NestingLevel allowed = routine_level(acc, routine, device_type);
    if (demand->level <= allowed)
        return;
    diag_error(acc->unit->diagnostics, demand->loc, "%s cannot be in a '%s' routine", demand->description,
               nesting_level_name(allowed));
    diag_note(acc->unit->diagnostics, routine->directive->loc, "the level of '%s' is set here",
              symbol_title(routine->symbol));
}

void check_loop_levels(const AccUnit *acc, const Construct *construct) {
    if (construct->directive->kind != DIRECTIVE_LOOP)
        return;
    LIST_FOR (device_type, acc->outline->device_types) {
        NestingLevel level = written_levels(construct, device_type).highest;
        if (level == NESTING_SEQ)
            continue;
        Demand demand = {arena_format(acc->unit->arena, "a '%s' loop", nesting_level_name(level)), construct->node->loc,
                         level, construct->function, construct->parent};
        if ((is_in_kernels(construct) ? fits_in_kernels_loops : fits_in_loops)(acc, &demand, device_type))
            check_against_routine(acc, &demand, device_type);
    }
}

void check_call_level(const AccUnit *acc, const Call *call) {
    const Routine *callee = acc_find_routine(acc, call->callee->symbol);
    if (!callee)
        return;
    LIST_FOR (device_type, acc->outline->device_types) {
        NestingLevel level = routine_level(acc, callee, device_type);
        if (level == NESTING_SEQ)
            continue;
        Demand demand = {arena_format(acc->unit->arena, "a call of the '%s' routine '%s'", nesting_level_name(level),
                                      symbol_title(callee->symbol)),
                         call->callee->loc, level, call->function, call->construct};
        if (fits_in_loops(acc, &demand, device_type))
            check_against_routine(acc, &demand, device_type);
    }
}
