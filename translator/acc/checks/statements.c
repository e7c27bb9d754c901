/* The statements under loop and atomic directives. */
#include "translator/acc/access.h"
#include "translator/acc/checks/checks.h"
#include "translator/acc/forms.h"
#include "translator/acc/levels.h"

#include <string.h>

static bool is_device_code(const AccUnit *acc, const Construct *construct) {
    return construct->compute || acc_is_device_function(acc, construct->function->symbol);
}

static Nest deepest_nest(const AccUnit *acc, const Construct *construct) {
    Nest deepest = {NULL, 1};
    LIST_FOR (device_type, acc->outline->device_types) {
        Nest nest = joined_loops(construct, device_type);
        if (nest.depth > deepest.depth)
            deepest = nest;
    }
    return deepest;
}

static bool is_independent(const Construct *construct, const char *device_type) {
    if (clause_for_device(construct, CLAUSE_SEQ, device_type) || clause_for_device(construct, CLAUSE_AUTO, device_type))
        return false;
    return !is_in_kernels(construct) || clause_for_device(construct, CLAUSE_INDEPENDENT, device_type);
}

static bool may_run_in_parallel(const AccUnit *acc, const Construct *construct, const char *device_type) {
    if (construct->compute) {
        DirectiveKind kind = construct->compute->directive->kind;
        return kind != DIRECTIVE_SERIAL && kind != DIRECTIVE_SERIAL_LOOP;
    }
    const Routine *routine = acc_find_routine(acc, construct->function->symbol);
    return !routine || routine_level(acc, routine, device_type) != NESTING_SEQ;
}

int counted_loop_depth(const AccUnit *acc, const Construct *construct) {
    if (!directive_is_loop(construct->directive->kind) || !is_device_code(acc, construct))
        return 0;
    int64_t depth = deepest_nest(acc, construct).depth;
    if (depth > 1)
        return depth < TREE_DEPTH_LIMIT ? (int)depth : TREE_DEPTH_LIMIT;
    LIST_FOR (device_type, acc->outline->device_types)
        if (is_independent(construct, device_type) && may_run_in_parallel(acc, construct, device_type))
            return 1;
    return 0;
}

/* The first store to each variable in a statement, or its declaration there. */
typedef struct Changes {
    Arena *arena;
    Map of_variable;
} Changes;

static bool note_change(const Node *node, void *state) {
    Changes *changes = state;
    const Node *changed = node_stores(node->kind) ? node->kids[0] : node;
    bool is_change = node->kind == NODE_DECLARATION || (changed != node && changed->kind == NODE_VAR);
    if (is_change && !map_get(&changes->of_variable, changed->symbol))
        map_put(changes->arena, &changes->of_variable, changed->symbol, (void *)node);
    return true;
}

static Map changes_in(Arena *arena, const Node *statement) {
    Changes changes = {.arena = arena};
    node_walk(statement, note_change, &changes);
    return changes.of_variable;
}

static bool is_changed(const Node *node, const void *changes) {
    return node->kind == NODE_VAR && map_get(changes, node->symbol);
}

static void check_body(const Unit *unit, const CountedLoop *loop) {
    Map changes = changes_in(unit->arena, loop->body);
    const Node *store = map_get(&changes, loop->variable);
    if (store)
        diag_error(unit->diagnostics, store->loc, "the body of a parallel loop cannot change its variable '%s'",
                   symbol_title(loop->variable));
    const Node *changed = node_search(loop->limit, is_changed, &changes);
    changed = changed ? changed : node_search(loop->step, is_changed, &changes);
    store = changed ? map_get(&changes, changed->symbol) : NULL;
    if (store)
        diag_error(unit->diagnostics, store->loc,
                   "the body of a parallel loop cannot change '%s', on which its trip count depends",
                   symbol_title(changed->symbol));
}

static void check_inner_bounds(Diagnostics *diagnostics, const Nest *nest, const CountedLoop *loop,
                               const Map *changes) {
    const Node *bounds[] = {loop->first, loop->limit, loop->step};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        const Node *changed = node_search(bounds[i], is_changed, changes);
        if (changed)
            diag_error(diagnostics, changed->loc,
                       "the bounds of a loop under '%s' cannot depend on '%s', which changes in the nest",
                       clause_name(nest->clause->kind), symbol_title(changed->symbol));
    }
}

static bool is_openacc(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_DIRECTIVE ||
           (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION && !strncmp(node->symbol->name, "acc_", 4));
}

static void check_intervening_code(Diagnostics *diagnostics, const Node *body, const Node *inner) {
    body = sole_statement(body);
    for (int i = 0; body != inner && i < body->kid_count; i++) {
        const Node *found = body->kids[i] == inner ? NULL : node_search(body->kids[i], is_openacc, NULL);
        if (found)
            diag_error(diagnostics, found->loc, "the code between collapsed loops cannot use OpenACC");
    }
}

static void report_shallow_nest(Diagnostics *diagnostics, const Nest *nest, const Node *outermost, int found) {
    long long depth = nest->depth;
    if (nest->clause->kind == CLAUSE_TILE)
        diag_error(diagnostics, nest->clause->loc, "a tile with %lld sizes needs %lld nested loops", depth, depth);
    else
        diag_error(diagnostics, nest->clause->loc, "collapse(%lld) needs %lld nested loops", depth, depth);
    diag_note(diagnostics, outermost->loc, "this nest has %d", found);
}

static bool check_counted(const Unit *unit, const Node *statement, CountedLoop *loop) {
    FormFault fault;
    if (!match_counted_loop(statement, loop, &fault)) {
        diag_error(unit->diagnostics, fault.loc, "the trip count of this parallel loop is not known when it starts: %s",
                   fault.text);
        return false;
    }
    check_body(unit, loop);
    return true;
}

static void check_inner_loops(const Unit *unit, const Nest *nest, const Node *outermost, CountedLoop *loop) {
    Map changes = changes_in(unit->arena, outermost);
    for (int found = 1; found < nest->depth; found++) {
        const Node *inner = nested_loop(loop->body, nest->clause->modifiers & MODIFIER_FORCE);
        if (!inner) {
            report_shallow_nest(unit->diagnostics, nest, outermost, found);
            return;
        }
        check_intervening_code(unit->diagnostics, loop->body, inner);
        if (!check_counted(unit, inner, loop))
            return;
        if (loop->first)
            check_inner_bounds(unit->diagnostics, nest, loop, &changes);
        else
            diag_error(unit->diagnostics, inner->loc, "an inner loop under '%s' must set its variable '%s'",
                       clause_name(nest->clause->kind), symbol_title(loop->variable));
    }
}

void check_loop_form(const AccUnit *acc, const Construct *construct) {
    if (!directive_is_loop(construct->directive->kind))
        return;
    const Unit *unit = acc->unit;
    const Node *statement = sole_statement(construct->node->kids[0]);
    CountedLoop loop;
    if (statement->kind == NODE_OPAQUE) {
        if (is_device_code(acc, construct))
            diag_error(unit->diagnostics, statement->loc, "%s", statement->text);
    } else if (statement->kind != NODE_FOR && statement->kind != NODE_WHILE && statement->kind != NODE_DO) {
        diag_error(unit->diagnostics, construct->node->loc, "'%s' must be followed by a '%s' loop",
                   directive_name(construct->directive->kind), acc_is_fortran(acc) ? "do" : "for");
    } else if (counted_loop_depth(acc, construct) > 0 && check_counted(unit, statement, &loop)) {
        Nest nest = deepest_nest(acc, construct);
        if (nest.depth > 1)
            check_inner_loops(unit, &nest, statement, &loop);
    }
}

void check_atomic(const AccUnit *acc, const Construct *construct) {
    if (construct->directive->kind != DIRECTIVE_ATOMIC)
        return;
    AtomicForm form;
    FormFault fault;
    if (!match_atomic(acc->unit->arena, construct->node, &form, &fault))
        diag_error(acc->unit->diagnostics, fault.loc, "%s", fault.text);
    else if (form.new_value && !acc_is_fortran(acc))
        diag_error(acc->unit->diagnostics, fault.loc,
                   "'atomic update' needs 'x++', 'x--', 'x op= expr', 'x = x op expr' or 'x = expr op x', "
                   "where op is one of + - * / & | ^ << >>");
}
