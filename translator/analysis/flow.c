#include "translator/analysis/flow.h"

#include "translator/analysis/usage.h"

/* Follows one value, which is "held" at each point that it may reach. */
typedef struct Flow {
    Arena *arena;
    const IrVar *variable;
    const IrStmt *origin; /* Gives the value, if that does not come from outside. */
    Map reached;          /* The labels and loop heads at which it is held. */
    bool has_grown, is_held, is_read;
} Flow;

static bool reads_to_locate(const IrExpr *place, const IrVar *variable) {
    if (place->kind == IR_ELEMENT && mentions_variable(place->operands[1], variable))
        return true;
    if (place->kind == IR_ELEMENT || place->kind == IR_FIELD)
        return reads_to_locate(place->operands[0], variable);
    return place->kind != IR_VARIABLE && mentions_variable(place, variable);
}

static void follow_operand(IrExpr **slot, IrAccess access, void *state) {
    Flow *flow = state;
    if (flow->is_held && (access == ACCESS_WRITE ? reads_to_locate : mentions_variable)(*slot, flow->variable))
        flow->is_read = true;
    if (access == ACCESS_WRITE && ir_is_variable(*slot, flow->variable))
        flow->is_held = false;
}

static void flow_to(Flow *flow, const void *point) {
    if (flow->is_held && !map_get(&flow->reached, point)) {
        map_put(flow->arena, &flow->reached, point, flow);
        flow->has_grown = true;
    }
}

static void flow_from(Flow *flow, const void *point) {
    flow->is_held |= map_get(&flow->reached, point) != NULL;
}

static void follow_block(Flow *flow, const IrBlock *block);

static void follow_inside(Flow *flow, IrStmt *statement) {
    bool before = flow->is_held;
    follow_block(flow, statement->body);
    if (statement->kind == IR_IF) {
        bool after_body = flow->is_held;
        flow->is_held = before;
        follow_block(flow, statement->other);
        flow->is_held |= after_body;
    } else if (statement->kind == IR_REPEAT || statement->kind == IR_LOOP || statement->kind == IR_FOR ||
               statement->kind == IR_COUNT) {
        follow_block(flow, statement->other);
        flow_to(flow, statement);
        flow->is_held = before && !(statement->kind == IR_REPEAT && ir_is_constant(statement->value, 1));
    }
}

static void follow_statement(Flow *flow, IrStmt *statement) {
    flow_from(flow, statement->kind == IR_LABEL ? (const void *)statement->label : statement);
    ir_visit_operands(statement, follow_operand, flow);
    if (statement == flow->origin) {
        flow->is_held = true;
    } else if (statement->kind == IR_GOTO) {
        flow_to(flow, statement->label);
        flow->is_held = false;
    } else {
        follow_inside(flow, statement);
    }
}

static void follow_block(Flow *flow, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        flow->is_held &= variable != flow->variable;
    LIST_FOR (statement, block->statements)
        follow_statement(flow, statement);
}

static Flow follow(Arena *arena, const IrBlock *block, const IrStmt *origin, const IrVar *variable) {
    Flow flow = {.arena = arena, .variable = variable, .origin = origin};
    do {
        flow.has_grown = false;
        flow.is_held = !origin;
        follow_block(&flow, block);
    } while (flow.has_grown);
    return flow;
}

bool is_read_before_set(Arena *arena, const IrBlock *block, const IrVar *variable) {
    return follow(arena, block, NULL, variable).is_read;
}

bool is_always_set(Arena *arena, const IrBlock *block, const IrVar *variable) {
    return !follow(arena, block, NULL, variable).is_held;
}

bool is_live_after(Arena *arena, const IrFunction *function, const IrStmt *statement, const IrVar *variable) {
    return variable->owner == TEAM_DEVICE || follow(arena, function->body, statement, variable).is_read;
}
