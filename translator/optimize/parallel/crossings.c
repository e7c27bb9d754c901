/* Conflicts between groups of accesses, and how to tell the user of one. */
#include "translator/analysis/reduction_form.h"
#include "translator/optimize/parallel/parallelising.h"

enum { MAX_PAIRS = 20000 };

static bool is_repeated(const Group *group, const Access *access) {
    LIST_FOR (earlier, group->accesses)
        if (!access->is_store && !earlier->is_store && earlier->scope == access->scope &&
            earlier->statement == access->statement && access->place &&
            ir_same_expression(earlier->place, access->place))
            return true;
    return false;
}

GroupList group_accesses(Arena *arena, AccessList accesses, const Usage *private_code) {
    GroupList groups = {0};
    LIST_FOR (access, accesses) {
        if (access->base.object && (uses_of(private_code, access->base.object) & USE_DECLARE))
            continue;
        Group *home = NULL;
        LIST_FOR (group, groups)
            if (access->place ? group->accesses.items[0]->place && is_same_base(group->base, access->base)
                              : !group->accesses.items[0]->place)
                home = group;
        if (!home) {
            home = ARENA_NEW(arena, Group);
            home->base = access->base;
            LIST_PUSH(arena, groups, home);
        }
        if (!is_repeated(home, access))
            LIST_PUSH(arena, home->accesses, access);
    }
    return groups;
}

static bool is_memory(const Access *access) {
    return !access->base.object || is_reachable(access->base.object);
}

static bool may_interfere(const Version *version, const Access *a, const Access *b) {
    if (!a->is_store && !b->is_store)
        return false;
    return a->place && b->place ? may_overlap(version->aliasing, a->place, b->place) : is_memory(a) && is_memory(b);
}

static int mention_count(const Stretch *stretch, const IrVar *variable) {
    int count = 0;
    AccessList accesses = accesses_in_statement(stretch->b.module->arena, stretch->effects.statement, NULL);
    LIST_FOR (access, accesses)
        count += access->base.object == variable && !access->is_store;
    return count;
}

/* The operator of an atomic update whose results nothing else sees, or NO_OPERATION. */
static int operation_of_atomic(const Version *version, const Stretch *stretch, const IrStmt *atomic) {
    if (atomic->kind != IR_ATOMIC || !atomic->value || atomic->body->statements.count != 1)
        return NO_OPERATION;
    const IrExpr *old = atomic->arguments.items[0];
    const IrStmt *update = atomic->body->statements.items[0];
    bool is_captured = mention_count(stretch, old->variable) != 1 || mention_count(stretch, atomic->value->variable);
    if (is_captured || update->kind != IR_ASSIGN || (ir_is_float(old->type) && !version->region->may_split))
        return NO_OPERATION;
    return reduction_in_value(update->value, old);
}

/* Whether the two leave the same in either order. */
static bool commute(const Version *version, const Stretch *stretch, const Access *a, const Access *b) {
    const IrStmt *first = a->statement, *second = b->statement;
    if (!ir_same_type(a->place->type, b->place->type))
        return false;
    if (first->kind == IR_ATOMIC) {
        int operation = a->place == first->target && b->place == second->target
                            ? operation_of_atomic(version, stretch, first)
                            : NO_OPERATION;
        return operation != NO_OPERATION && operation == operation_of_atomic(version, stretch, second);
    }
    return a->is_store && b->is_store && first->kind == IR_ASSIGN && second->kind == IR_ASSIGN &&
           ir_same_expression(first->value, second->value) && is_unchanged_by(&stretch->effects, first->value) &&
           !(ir_is_float(first->value->type) && first != second);
}

static bool has_steady_base(const Stretch *stretch, const Access *access) {
    return access->place &&
           (access->base.object || stretch->compares_rows || is_unchanged_by(&stretch->effects, access->base.pointer));
}

/* With `conditions`, a conflict that a test can rule out is none. */
static Crossing compare_subscripts(const Version *version, const Stretch *stretch, const Group *a, const Group *b,
                                   Order order, IrExprList *conditions) {
    bool is_symmetric = a == b && order.relation != FIRST_IN_LATER_ITERATION;
    int pairs = 0;
    LIST_FOR (first, a->accesses) {
        LIST_FOR (second, b->accesses) {
            if ((is_symmetric && second_index < first_index) || !may_interfere(version, first, second))
                continue;
            if (!has_steady_base(stretch, first) || !has_steady_base(stretch, second))
                return (Crossing){first, second, CROSSING_POSSIBLE};
            if (conditions && order.relation == IN_OTHER_ITERATIONS && commute(version, stretch, first, second))
                continue;
            IrExprList unwanted = {0};
            Outcome outcome = ++pairs > MAX_PAIRS
                                  ? OUTCOME_TOO_HARD
                                  : find_conflict(stretch, first, second, order, conditions ? conditions : &unwanted);
            if (outcome > OUTCOME_TESTABLE || unwanted.count)
                return (Crossing){first, second, outcome == OUTCOME_TOO_HARD ? CROSSING_TOO_HARD : CROSSING_POSSIBLE};
        }
    }
    return (Crossing){0};
}

static Crossing first_interference(const Version *version, const Group *a, const Group *b) {
    LIST_FOR (first, a->accesses)
        LIST_FOR (second, b->accesses)
            if (may_interfere(version, first, second))
                return (Crossing){first, second,
                                  first->place && second->place ? CROSSING_BY_OVERLAP : CROSSING_POSSIBLE};
    return (Crossing){0};
}

static Crossing cross_in_one_array(Version *version, const Stretch *stretch, const Group *a, const Group *b,
                                   Order order) {
    IrExprList conditions = {0};
    Crossing crossing = compare_subscripts(version, stretch, a, b, order, &conditions);
    if (!crossing.first)
        LIST_FOR (condition, conditions)
            require_condition(version->guard, condition, false);
    return crossing;
}

static bool is_changing_row(const Version *version, Base base) {
    return version->guard && is_row(version->guard, base) && !is_foreseeable(&version->guard->forecast, base.pointer);
}

/* Once its rows are known to lie apart, a table is one array with one more subscript. */
static Crossing cross_rows(Version *version, Stretch stretch, const Group *a, const Group *b, Order order,
                           Crossing overlap) {
    Guard *guard = version->guard;
    stretch.compares_rows = is_row(guard, a->base) && is_row(guard, b->base) &&
                            is_same_base(base_of(a->base.pointer), base_of(b->base.pointer));
    if (a != b && (a->is_replaced || b->is_replaced))
        order = (Order){IN_ANY_ITERATIONS, NULL, NULL};
    Crossing crossing = stretch.compares_rows ? cross_in_one_array(version, &stretch, a, b, order) : (Crossing){0};
    return crossing.first || require_rows_apart(guard, a->base, b->base) ? crossing : overlap;
}

Crossing find_crossing(Version *version, const Stretch *stretch, const Group *a, const Group *b, Order order) {
    Crossing crossing = first_interference(version, a, b);
    if (!crossing.first || !crossing.first->place || !crossing.second->place)
        return crossing;
    bool has_one_base = is_same_base(a->base, b->base);
    if (!(has_one_base && has_steady_base(stretch, crossing.first)) &&
        (is_changing_row(version, a->base) || is_changing_row(version, b->base)))
        return cross_rows(version, *stretch, a, b, order, crossing);
    if (has_one_base)
        return cross_in_one_array(version, stretch, a, b, order);
    if (!version->guard)
        return crossing;
    /* Programs often pass one array for two parameters. */
    Stretch untested = *stretch;
    untested.forecast = NULL;
    bool may_be_equal = !a->is_replaced && !b->is_replaced && !a->base.object && !b->base.object &&
                        !compare_subscripts(version, &untested, a, b, order, NULL).first;
    return require_apart(version->guard, a->base, b->base, may_be_equal) ? (Crossing){0} : crossing;
}

static const char *describe_access(Arena *arena, const Access *access) {
    return arena_format(arena, "the %s %s at line %d", access->is_store ? "store to" : "load of",
                        title_of(arena, access), access->statement->loc.line);
}

const char *describe_crossing(Arena *arena, Crossing crossing) {
    const Access *store = crossing.first->is_store ? crossing.first : crossing.second;
    const Access *other = crossing.first->is_store ? crossing.second : crossing.first;
    const char *first = describe_access(arena, store);
    const char *second = other == store ? "the same store" : describe_access(arena, other);
    if (crossing.kind == CROSSING_TOO_HARD)
        return arena_format(arena, "the analysis gave up, at its limit of effort, on %s and %s", first, second);
    if (crossing.kind == CROSSING_BY_OVERLAP)
        return arena_format(arena, "%s and %s may go to the same array", first, second);
    return arena_format(arena, "%s and %s in another iteration may go to the same place", first, second);
}
