/* Starts the loads of an innermost loop together, and lets the thread's partner run while they are under way. The
 * device compiler moves no load past that switch, so those that do not change leave the loop first.
 *     loop (k) { s += a[k] * x[c[k]] * w[0]; }
 *         =>   t = w[0]; loop (k) { u = a[k]; j = c[k]; chgthread(); v = x[j]; chgthread(); s += u * v * t; } */
#include "translator/analysis/accesses.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/latency/passes.h"

enum { MOST_STATEMENTS_PASSED = 64, MOST_TESTS = 3 };

typedef struct Grouper {
    Translation *translation;
    const IrKernel *kernel;
    Aliasing aliasing;
    bool changes_thread;
    int switches;
} Grouper;

typedef struct Load {
    IrExpr *place, *value;
} Load;

/* Loads that move to one point. */
typedef struct Group {
    IrBuilder b;
    IrBlock *scope;       /* Declares their values. */
    LIST(Effects) passed; /* What they move ahead of. */
    LIST(Load) loads;
    IrExprList at_hand; /* Places that were just stored to. The device compiler still has their values. */
} Group;

static bool is_load(IrExpr *value) {
    const IrVar *variable = ir_is_place(value) ? ir_place_variable(value) : NULL;
    return ir_is_place(value) && ir_is_scalar(value->type) &&
           (variable ? variable->owner == TEAM_DEVICE : base_of(value).pointer != NULL);
}

static bool can_pass(const Group *group, IrExpr *value) {
    LIST_FOR (effects, group->passed)
        if (!is_unchanged_by(&effects, value))
            return false;
    return true;
}

/* The p of p[i], if it never changes. */
static IrExpr *fixed_array(const IrExpr *place) {
    const IrExpr *offset = place->kind == IR_DEREFERENCE ? place->operands[0] : NULL;
    IrExpr *array = offset && offset->kind == IR_OFFSET ? offset->operands[0] : NULL;
    return array && array->kind == IR_VARIABLE && array->variable->source != SOURCE_ASSIGNED ? array : NULL;
}

/* A store to p[i] changes q[i] only if p == q. Returns that test, or NULL if they are not of that form. */
static IrExpr *test_for_same_array(IrBuilder b, const Effects *store, IrExpr *place) {
    const IrExpr *target = store->statement->kind == IR_ASSIGN ? store->statement->target : NULL;
    IrExpr *stored = target ? fixed_array(target) : NULL, *loaded = fixed_array(place);
    if (!stored || !loaded || stored->variable == loaded->variable || !ir_same_type(stored->type, loaded->type))
        return NULL;
    IrExpr *index = place->operands[0]->operands[1];
    bool has_same_index = ir_same_expression(index, target->operands[0]->operands[1]) && is_unchanged_by(store, index);
    return has_same_index ? ir_binary(b, IR_EQUAL, stored, loaded) : NULL;
}

/* When the value would be out of date if it were loaded with the group; NULL if there is no cheap way to tell. */
static IrExpr *test_for_change(const Group *group, IrExpr *place) {
    IrExpr *has_changed = ir_i32(group->b, 0);
    int tests = 0;
    LIST_FOR (effects, group->passed) {
        if (is_unchanged_by(&effects, place))
            continue;
        IrExpr *test = test_for_same_array(group->b, &effects, place);
        if (!test || ++tests > MOST_TESTS)
            return NULL;
        has_changed = ir_either(group->b, has_changed, test);
    }
    return has_changed;
}

static IrExpr *loaded_with_group(Group *group, IrExpr *place) {
    LIST_FOR (load, group->loads)
        if (ir_same_expression(load.place, place))
            return load.value;
    if (group->loads.count == MOST_LOADS_AT_ONCE)
        return NULL;
    IrExpr *value = ir_local(ir_within(group->b, group->scope), "loaded", place->type);
    ir_assign(group->b, value, place);
    LIST_PUSH(group->b.module->arena, group->loads, ((Load){place, value}));
    return value;
}

static IrExpr *moved_load(Group *group, IrExpr *place) {
    LIST_FOR (stored, group->at_hand)
        if (ir_same_expression(stored, place))
            return place;
    IrExpr *has_changed = test_for_change(group, place);
    IrExpr *value = has_changed ? loaded_with_group(group, place) : NULL;
    return value ? ir_select(group->b, has_changed, place, value) : place;
}

static IrExpr *with_loads_moved(Group *group, IrExpr *value);

/* Only the first operand of a conditional operator is sure to be evaluated. */
static IrExpr *with_operands_moved(Group *group, IrExpr *value) {
    bool is_lazy = value->kind == IR_SELECT || value->kind == IR_AND || value->kind == IR_OR, has_changed = false;
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < value->operand_count; i++) {
        IrExpr *operand = value->operands[i];
        operands[i] = i && is_lazy                ? operand
                      : value->kind == IR_ADDRESS ? with_operands_moved(group, operand)
                                                  : with_loads_moved(group, operand);
        has_changed |= operands[i] != operand;
    }
    return has_changed ? ir_rebuild(group->b, value, operands) : value;
}

/* A load that needs one of the group for its address belongs to a later group. */
static IrExpr *with_loads_moved(Group *group, IrExpr *value) {
    IrExpr *rebuilt = with_operands_moved(group, value);
    return rebuilt == value && is_load(value) ? moved_load(group, value) : rebuilt;
}

/* Returns whether it had any to move. */
static bool move_loads_of(Group *group, IrStmt *statement) {
    IrStmt old = *statement;
    group->b.loc = statement->loc;
    statement->value = with_loads_moved(group, statement->value);
    if (statement->target)
        statement->target = with_operands_moved(group, statement->target);
    return statement->value != old.value || statement->target != old.target;
}

static IrExpr *test_for_first_round(IrBuilder b, const IrStmt *loop) {
    if (loop->kind == IR_REPEAT)
        return loop->value;
    IrExpr *runs = ir_i32(b, 1);
    LIST_FOR (dimension, loop->loop->dimensions)
        runs = ir_both(b, runs, ir_binary_number(b, IR_GREATER, dimension->count, 0));
    return runs;
}

static void hoist_fixed_loads(const Grouper *grouper, IrBuilder b, IrStmt *loop) {
    Arena *arena = b.module->arena;
    IrBuilder ahead = ir_detached(b);
    bool has_moved = is_self_contained(arena, loop) && !usage_of_statement(arena, loop).has_ordered_effects;
    while (has_moved) {
        Group group = {.b = ahead, .scope = b.block};
        LIST_PUSH(arena, group.passed, effects_of(&grouper->aliasing, loop));
        LIST_FOR (statement, loop->body->statements) {
            if (statement->kind == IR_ASSIGN || statement->kind == IR_IF)
                move_loads_of(&group, statement);
            if (!is_self_contained(arena, statement))
                break;
        }
        has_moved = group.loads.count && ahead.block->statements.count < MOST_LOADS_AT_ONCE;
    }
    if (ahead.block->statements.count)
        ir_append_all(ir_open_if(b, test_for_first_round(b, loop)), ahead.block);
}

/* Subscripts are computed early, so that the loads which need them can join the group. */
static bool can_run_early(const Group *group, const IrStmt *assignment) {
    const IrVar *variable = assignment->target->kind == IR_VARIABLE ? assignment->target->variable : NULL;
    if (!variable || variable->is_shared || variable->is_pointed_to || ir_is_float(variable->type) ||
        !is_harmless(assignment->value))
        return false;
    LIST_FOR (effects, group->passed)
        if (uses_of(&effects.usage, variable))
            return false;
    LIST_FOR (load, group->loads)
        if (mentions_variable(load.place, variable))
            return false;
    return can_pass(group, assignment->value);
}

/* Appends the first group of loads in `rest`, and what can run before them. Returns the other statements. */
static IrStmtList emit_group(Grouper *grouper, Group *group, IrStmtList rest) {
    Arena *arena = grouper->translation->arena;
    IrStmtList later = {0};
    bool is_open = true;
    LIST_FOR (statement, rest) {
        bool is_assignment = statement->kind == IR_ASSIGN;
        bool has_moved = is_open && (is_assignment || statement->kind == IR_IF) && move_loads_of(group, statement);
        bool is_next = !later.count && !group->loads.count;
        if (is_open && !has_moved && (is_next || (is_assignment && can_run_early(group, statement)))) {
            ir_append(group->b, statement);
            if (is_assignment && is_load(statement->target))
                LIST_PUSH(arena, group->at_hand, statement->target);
            continue;
        }
        LIST_PUSH(arena, later, statement);
        is_open &= is_assignment && later.count < MOST_STATEMENTS_PASSED;
        if (is_open)
            LIST_PUSH(arena, group->passed, effects_of(&grouper->aliasing, statement));
    }
    return later;
}

static void group_in_block(Grouper *grouper, IrBuilder b) {
    if (!b.block)
        return;
    IrBlock old = ir_take_statements(b);
    IrStmtList rest = {old.statements.items, old.statements.count, old.statements.count};
    while (rest.count) {
        Group group = {.b = b, .scope = b.block};
        rest = emit_group(grouper, &group, rest);
        if (group.loads.count && grouper->changes_thread) {
            ir_call_builtin(group.b, "accc_change_thread", NULL, (IrExpr *[IR_MAX_OPERANDS]){0});
            grouper->switches++;
        }
    }
    LIST_FOR (statement, old.statements) {
        if (statement->kind == IR_IF) {
            group_in_block(grouper, ir_within(b, statement->body));
            group_in_block(grouper, ir_within(b, statement->other));
        }
    }
}

/* Where each thread needs cache lines of its own, letting the partners run too doubles what the caches must hold. */
static bool should_change_thread(Translation *translation, IrBuilder b, const IrStmt *lanes, IrStmt *loop) {
    if (!may_optimise(translation, "chgthread"))
        return false;
    IrExpr *element = find_private_stream(b, lanes, loop);
    if (element)
        report_info(translation, loop->loc,
                    "loop has no chgthread(): each thread walks %s by itself, so more threads at once would evict "
                    "each other's cache lines",
                    title_of_base(translation->arena, base_of(element)));
    return !element;
}

static void group_in_loop(Grouper *grouper, IrBuilder b, const IrStmt *lanes, IrStmt **slot) {
    Translation *translation = grouper->translation;
    IrStmt *loop = *slot;
    IrBuilder body = ir_within(b, loop->body), outside = ir_detached(b), around = ir_open_block(outside);
    grouper->changes_thread = should_change_thread(translation, b, lanes, loop);
    flatten_all_blocks(body);
    hoist_fixed_loads(grouper, around, loop);
    ir_append(around, loop);
    *slot = ir_last_statement(outside);
    bool may_unroll = translation->target->has_fixed_threads && may_optimise(translation, "unroll");
    int rounds = may_unroll ? rounds_at_once(body, loop) : 1;
    if (rounds > 1) {
        UnrolledLoop unrolled = unroll_lanes(body, grouper->kernel, loop->loop, rounds);
        group_in_block(grouper, ir_within(b, unrolled.together));
        body = ir_within(b, unrolled.singly);
        if (!loop->loop->is_unreported)
            report_info(translation, loop->loc, "each thread loads for %d iterations at once", rounds);
    }
    grouper->switches = 0;
    group_in_block(grouper, body);
    if (grouper->switches && !lanes->loop->is_unreported)
        report_info(translation, loop->loc, "loop calls chgthread() after %d group%s of loads", grouper->switches,
                    grouper->switches == 1 ? "" : "s");
}

/* `lanes` is the loop around whose iterations go to the threads of a gang, or NULL. */
static void find_innermost_loops(Grouper *grouper, IrBuilder b, const IrStmt *lanes) {
    for (int i = 0; b.block && i < b.block->statements.count; i++) {
        IrStmt **slot = &b.block->statements.items[i], *statement = *slot;
        const IrLoop *loop = statement->kind == IR_LOOP && statement->loop->dimensions.count ? statement->loop : NULL;
        const IrStmt *spread = loop && loop->team != TEAM_THREAD && loop->body_team == TEAM_THREAD ? statement : lanes;
        b.loc = statement->loc;
        if (spread && (loop || statement->kind == IR_REPEAT) &&
            !usage_of_block(b.module->arena, statement->body).has_loop) {
            group_in_loop(grouper, b, spread, slot);
        } else if (statement->kind != IR_ATOMIC) {
            find_innermost_loops(grouper, ir_within(b, statement->body), spread);
            find_innermost_loops(grouper, ir_within(b, statement->other), spread);
        }
    }
}

void group_loads(Translation *translation, IrFunction *kernel) {
    if (!translation->target->has_thread_pairs)
        return;
    Usage usage = usage_of_block(translation->arena, kernel->body);
    Grouper grouper = {translation, kernel->kernel, aliasing_of(&usage, may_optimise(translation, "strict-aliasing")),
                       false, 0};
    find_innermost_loops(&grouper, builder_for_body(translation, kernel), NULL);
}
