/* Divides a launcher between the host and the merged kernel. The host keeps the values that are the same throughout the
 * launch, which spares every thread their arithmetic, and answers the questions that only the runtime can.
 *     for (t) { end = a + n; if (end < b) launch }   =>   end = a + n; launch { for (t) { if (end < b) ... } } */
#include "translator/kernel/merging/merging.h"

#include <string.h>

/* A walk through the launcher in the order of its text. */
typedef struct Walk {
    const Merger *merger;
    bool is_at_start; /* Nothing has been launched or decided yet, so the host may read the device's memory. */
    Obstacle obstacle;
    IrVarList pointers; /* Those from the runtime that the launcher copies into variables. */
} Walk;

static bool is_named(const IrExpr *value, const char *builtin) {
    return value->kind == IR_BUILTIN && strcmp(value->name, builtin) == 0;
}

static bool reads_device(const IrExpr *value) {
    for (int i = 0; i < value->operand_count; i++)
        if (reads_device(value->operands[i]))
            return true;
    return value->kind == IR_DEREFERENCE || is_named(value, "ACCC_ROWS_ARE_APART");
}

static bool has_fixed_variables(const Merger *merger, IrExpr *value) {
    Usage usage = usage_of_expression(merger->translation->arena, value);
    LIST_FOR (variable, usage.variables)
        if (variable->source == SOURCE_ASSIGNED || map_get(&merger->varies, variable))
            return false;
    return true;
}

bool is_fixed(const Merger *merger, IrExpr *value) {
    return has_fixed_variables(merger, value) && !reads_device(value);
}

static bool host_may_compute(const Walk *walk, IrExpr *value) {
    return walk->is_at_start ? has_fixed_variables(walk->merger, value)
                             : is_fixed(walk->merger, value) && is_harmless(value);
}

static void pass(Walk *walk, const IrStmt *statement) {
    walk->is_at_start &= statement->kind == IR_ASSIGN || statement->kind == IR_BLOCK;
}

/* The test of a loop is made again after its body. */
static void approach(Walk *walk, const IrStmt *statement) {
    walk->is_at_start &= statement->kind != IR_REPEAT;
}

typedef struct Search {
    Walk walk;
    Map *varies;
    Map is_assigned;
    bool has_grown;
} Search;

static void note_assignment(IrStmt *statement, void *state) {
    Search *search = state;
    Arena *arena = search->walk.merger->translation->arena;
    IrVar *variable = statement->kind == IR_ASSIGN ? statement->target->variable : NULL;
    if (variable && !map_get(search->varies, variable) &&
        (map_get(&search->is_assigned, variable) || !host_may_compute(&search->walk, statement->value))) {
        map_put(arena, search->varies, variable, variable);
        search->has_grown = true;
    }
    if (variable)
        map_put(arena, &search->is_assigned, variable, variable);
    pass(&search->walk, statement);
}

void find_varying_variables(Merger *merger) {
    Search search;
    do {
        search = (Search){.walk = {.merger = merger, .is_at_start = true}, .varies = &merger->varies};
        ir_walk(merger->region->body, note_assignment, &search);
    } while (search.has_grown);
}

/* The runtime looks such a pointer up among the region's arguments, which the device can do too. */
static bool asks_about_copied_pointer(const IrExpr *value) {
    return (is_named(value, "ACCC_DATA_FIRST") || is_named(value, "ACCC_DATA_LAST")) &&
           is_named(value->operands[0], "ACCC_COPY_OF_ARGUMENT");
}

/* The built-ins that only a launcher has are in capitals. */
static bool asks_runtime(const IrExpr *value) {
    return value->kind == IR_BUILTIN && strncmp(value->name, "ACCC_", strlen("ACCC_")) == 0;
}

static bool can_leave_host(const Walk *walk, IrExpr *value) {
    if (asks_runtime(value))
        return host_may_compute(walk, value) || asks_about_copied_pointer(value);
    for (int i = 0; i < value->operand_count; i++)
        if (!can_leave_host(walk, value->operands[i]))
            return false;
    return true;
}

static void check_statement(IrStmt *statement, void *state) {
    Walk *walk = state;
    approach(walk, statement);
    if (statement->value && !walk->obstacle.reason && !can_leave_host(walk, statement->value))
        walk->obstacle = (Obstacle){"the host has to test here whether pointers in memory overlap", statement->loc};
    pass(walk, statement);
}

Obstacle obstacle_in_launcher(const Merger *merger) {
    Walk walk = {.merger = merger, .is_at_start = true};
    ir_walk(merger->region->body, check_statement, &walk);
    return walk.obstacle;
}

static IrExpr *computed_on_host(IrBuilder host, IrExpr *value) {
    IrExpr *variable = ir_variable(host, ir_new_variable(host, "from_host", value->type, SOURCE_LAUNCHER));
    ir_assign(host, variable, value);
    return variable;
}

static IrExpr *looked_up_on_device(const Walk *walk, IrBuilder host, const IrExpr *question) {
    IrExpr *pointer = question->operands[1];
    IrExpr *bound = ir_i64(host, is_named(question, "ACCC_DATA_LAST") ? INT64_MAX : INT64_MIN);
    LIST_FOR (candidate, walk->pointers) {
        IrExpr *address = ir_convert(host, pointer->type, ir_variable(host, candidate));
        IrExpr *known = ir_rebuild(host, question, (IrExpr *[]){question->operands[0], address});
        bound = ir_select(host, ir_binary(host, IR_EQUAL, pointer, address), computed_on_host(host, known), bound);
    }
    return bound;
}

static bool holds_question(const IrExpr *value) {
    for (int i = 0; i < value->operand_count; i++)
        if (holds_question(value->operands[i]))
            return true;
    return asks_runtime(value);
}

/* As much as possible goes to the host at once, since a question may be safe only under the conditions before it. */
static IrExpr *as_device_sees_it(const Walk *walk, IrBuilder host, IrExpr *value, bool is_decision) {
    if (value->operand_count && (is_decision || holds_question(value)) && host_may_compute(walk, value))
        return computed_on_host(host, value);
    if (asks_runtime(value))
        return value->operand_count ? looked_up_on_device(walk, host, value) : computed_on_host(host, value);
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < value->operand_count; i++)
        operands[i] = as_device_sees_it(walk, host, value->operands[i], false);
    return holds_question(value) ? ir_rebuild(host, value, operands) : value;
}

static void divide_block(Walk *walk, IrBuilder host, IrBlock *block) {
    if (!block)
        return;
    IrBuilder device = ir_within(host, block);
    IrBlock old = ir_take_statements(device);
    LIST_FOR (statement, old.statements) {
        if (statement->kind == IR_ASSIGN && !map_get(&walk->merger->varies, statement->target->variable)) {
            ir_append(host, statement);
            continue;
        }
        approach(walk, statement);
        if (statement->value)
            statement->value = as_device_sees_it(walk, host, statement->value, statement->kind == IR_IF);
        pass(walk, statement);
        divide_block(walk, host, statement->body);
        divide_block(walk, host, statement->other);
        ir_append(device, statement);
    }
}

static IrVarList copied_pointers(Arena *arena, const IrBlock *launcher) {
    IrBlock copies = {0};
    IrStmtList assignments = ir_find_all(arena, launcher, IR_ASSIGN);
    LIST_FOR (assignment, assignments)
        if (assignment->target->type->kind == IR_POINTER)
            LIST_PUSH(arena, copies.statements, assignment);
    Usage usage = usage_of_block(arena, &copies);
    IrVarList pointers = {0};
    LIST_FOR (variable, usage.variables)
        if (variable->source == SOURCE_DEVICE_ADDRESS)
            LIST_PUSH(arena, pointers, variable);
    return pointers;
}

void move_launcher_to_device(Merger *merger) {
    Arena *arena = merger->translation->arena;
    IrRegion *region = merger->region;
    IrBuilder host = builder_for(merger->translation, region->body, region->loc);
    IrBuilder device = builder_for_body(merger->translation, merger->merged);
    Usage usage = usage_of_block(arena, region->body);
    Walk walk = {.merger = merger, .is_at_start = true, .pointers = copied_pointers(arena, region->body)};
    *device.block = ir_take_statements(host);
    divide_block(&walk, host, device.block);
    ir_emit(host, IR_LAUNCH)->callee = merger->merged;
    LIST_FOR (variable, usage.variables)
        if (map_get(&merger->varies, variable))
            ir_declare(device, variable);
}
