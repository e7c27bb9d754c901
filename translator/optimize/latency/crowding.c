/* A thread that walks a row of its own needs that row's cache line until it has used all of it. Neighbouring lanes that
 * walk one row share a line, and a gather's line is not needed again. */
#include "translator/analysis/strides.h"
#include "translator/ir/loops.h"
#include "translator/optimize/latency/passes.h"

/* The variables whose values differ from lane to lane. */
typedef struct Spread {
    Arena *arena;
    Map differs;
    bool has_grown;
} Spread;

static bool mentions_any(const Spread *spread, IrExpr *value, const IrVar *except) {
    Usage usage = usage_of_expression(spread->arena, value);
    LIST_FOR (variable, usage.variables)
        if (variable != except && map_get(&spread->differs, variable))
            return true;
    return false;
}

static void derive(Spread *spread, IrVar *variable, IrExpr *value) {
    if (variable && !map_get(&spread->differs, variable) && mentions_any(spread, value, NULL)) {
        map_put(spread->arena, &spread->differs, variable, variable);
        spread->has_grown = true;
    }
}

static void follow_definitions(IrStmt *statement, void *spread) {
    if (statement->kind == IR_ASSIGN)
        derive(spread, ir_place_variable(statement->target), statement->value);
    if (statement->kind == IR_LOOP)
        LIST_FOR (dimension, statement->loop->dimensions)
            derive(spread, dimension->index, dimension->first);
}

static Spread spread_from(Arena *arena, IrVar *index, const IrBlock *body) {
    Spread spread = {.arena = arena, .has_grown = true};
    map_put(arena, &spread.differs, index, index);
    while (spread.has_grown) {
        spread.has_grown = false;
        ir_walk(body, follow_definitions, &spread);
    }
    return spread;
}

/* `loop` is what the loop does to its variables. */
static bool walks_along(IrBuilder b, const Touch *touch, const Usage *loop) {
    LIST_FOR (variable, loop->variables) {
        IrDimension counter = {.index = variable, .step = ir_i64(b, 1)};
        if ((uses_of(loop, variable) & (USE_WRITE | USE_DECLARE)) &&
            movement_along(b, touch, &counter) == MOVES_TO_NEIGHBOUR)
            return true;
    }
    return false;
}

IrExpr *find_private_stream(IrBuilder b, const IrStmt *lanes, IrStmt *inner) {
    Arena *arena = b.module->arena;
    if (inner == lanes)
        return NULL;
    const IrDimension *lane = ir_inner_dimension(lanes->loop, 0);
    Spread spread = spread_from(arena, lane->index, lanes->body);
    Temporaries temporaries = temporaries_of(b, lanes->body);
    Usage loop = usage_of_statement(arena, inner);
    TouchList touches = touches_in(b, &temporaries, inner->body);
    LIST_FOR (touch, touches) {
        bool is_own =
            movement_along(b, &touch, lane) >= MOVES_FAR || mentions_any(&spread, touch.resolved, lane->index);
        if (is_own && walks_along(b, &touch, &loop))
            return touch.place;
    }
    return NULL;
}
