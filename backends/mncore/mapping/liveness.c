#include "backends/mncore/mapping/liveness.h"

#include <string.h>

typedef struct Liveness {
    bool *before, *after;
} Liveness;

static size_t set_size(const Launch *launch) {
    return (size_t)launch->kernel->variables.count * sizeof(bool);
}

static bool *copy_set(Launch *launch, const bool *set) {
    return memcpy(arena_alloc(&launch->arena, set_size(launch)), set, set_size(launch));
}

/* Returns whether that added any. */
static bool add_set(const Launch *launch, bool *to, const bool *from) {
    bool has_grown = false;
    for (int i = 0; i < launch->kernel->variables.count; i++) {
        has_grown = has_grown || (from[i] && !to[i]);
        to[i] = to[i] || from[i];
    }
    return has_grown;
}

static void add_uses(bool *live, const MnExpr *expr) {
    if (!expr || expr->kind == MN_LOAD)
        return;
    if (expr->kind == MN_VARIABLE)
        live[expr->number] = true;
    for (int i = 0; i < expr->operand_count; i++)
        add_uses(live, expr->operands[i]);
}

static void pass_list(Launch *launch, MnStmtList list, bool *live, const bool *kept);

/* A lane may finish before the others, so no statement of the body ends the life of what is live after the loop. */
static void pass_loop(Launch *launch, const MnStmt *loop, bool *live) {
    const bool *kept = copy_set(launch, live);
    add_uses(live, loop->condition);
    bool *in_body;
    do {
        in_body = copy_set(launch, live);
        pass_list(launch, loop->body, in_body, kept);
    } while (add_set(launch, live, in_body));
}

static void pass_statement(Launch *launch, const MnStmt *statement, bool *live, const bool *kept) {
    if (statement->kind == MN_FOR || statement->kind == MN_WHILE) {
        pass_loop(launch, statement, live);
        return;
    }
    if (mn_sets_variable(statement)) {
        if (!live[statement->variable])
            return;
        live[statement->variable] = statement->condition || (kept && kept[statement->variable]);
    }
    add_uses(live, statement->condition);
    add_uses(live, statement->value);
    add_uses(live, statement->index);
}

static void pass_list(Launch *launch, MnStmtList list, bool *live, const bool *kept) {
    bool *after = copy_set(launch, live);
    for (int i = list.count - 1; i >= 0; i--) {
        Liveness *found = ARENA_NEW(&launch->arena, Liveness);
        found->after = after;
        pass_statement(launch, list.items[i], live, kept);
        found->before = after = copy_set(launch, live);
        map_put(&launch->arena, &launch->liveness, list.items[i], found);
    }
}

void find_liveness(Launch *launch) {
    bool *live = arena_alloc(&launch->arena, set_size(launch));
    LIST_FOR (reduction, launch->kernel->reductions)
        if (!reduction.is_array)
            live[reduction.source] = true;
    pass_list(launch, launch->kernel->body, live, NULL);
}

const bool *live_before(const Launch *launch, const MnStmt *statement) {
    return ((const Liveness *)map_get(&launch->liveness, statement))->before;
}

const bool *live_after(const Launch *launch, const MnStmt *statement) {
    return ((const Liveness *)map_get(&launch->liveness, statement))->after;
}

bool is_dead(const Launch *launch, const MnStmt *statement) {
    return mn_sets_variable(statement) && !live_after(launch, statement)[statement->variable];
}
