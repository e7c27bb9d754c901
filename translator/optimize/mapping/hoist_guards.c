/* Where a deep sum tests a condition that depends on only some of its loops, those loops move outside and run in order.
 * The lanes then agree on the test, make it once for all of the other loops, and visit only the hits. The nest stays as
 * it was when the other loops turn out too short for the team.
 *
 *     loop (l, j, i) { t = v[i] + v[j]; if (t > x) A }
 *         =>   for (j) for (i) { t = v[i] + v[j]; if (t > x) loop (l) A } */
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

typedef struct Hoister {
    Translation *translation;
    int64_t fewest_iterations;
} Hoister;

/* The body of a loop: assignments, and then the guard. */
typedef struct Guarded {
    IrStmt *guard;
    Map is_needed; /* The variables that the condition follows from. */
    IrLoop tested, rest;
} Guarded;

static void add_needs(Arena *arena, Guarded *guarded, IrExpr *value) {
    Usage usage = usage_of_expression(arena, value);
    LIST_FOR (variable, usage.variables)
        map_put(arena, &guarded->is_needed, variable, variable);
}

static bool find_needs(Guarded *guarded, const IrBlock *body, const Usage *whole) {
    Usage inside = usage_of_block(whole->arena, guarded->guard->body);
    Map is_assigned = {0};
    add_needs(whole->arena, guarded, guarded->guard->value);
    for (int i = body->statements.count - 2; i >= 0; i--) {
        const IrStmt *statement = body->statements.items[i];
        IrVar *set =
            statement->kind == IR_ASSIGN && statement->target->kind == IR_VARIABLE ? statement->target->variable : NULL;
        if (!set || !(uses_of(whole, set) & USE_DECLARE) || map_get(&is_assigned, set))
            return false;
        map_put(whole->arena, &is_assigned, set, set);
        if (map_get(&guarded->is_needed, set))
            add_needs(whole->arena, guarded, statement->value);
    }
    LIST_FOR (variable, whole->variables) {
        bool may_change = (uses_of(&inside, variable) & USE_WRITE) || (uses_of(whole, variable) & USE_ADDRESS);
        if (variable->length || (may_change && map_get(&guarded->is_needed, variable)))
            return false;
    }
    return true;
}

/* A load that only a further condition leads to is taken to be rare. */
static bool scatters_loads(IrBuilder b, const Guarded *guarded) {
    Temporaries temporaries = temporaries_of(b, b.block);
    TouchList touches = touches_in(b, &temporaries, guarded->guard->body);
    LIST_FOR (touch, touches)
        if (!touch.is_conditional && movement_along(b, &touch, ir_inner_dimension(&guarded->rest, 0)) >= MOVES_FAR)
            return true;
    return false;
}

static bool match(IrBuilder body, const IrLoop *loop, Guarded *guarded) {
    Arena *arena = body.module->arena;
    flatten_blocks(body);
    Usage whole = usage_of_block(arena, body.block);
    guarded->guard = body.block->statements.count ? ir_last_statement(body) : NULL;
    if (!guarded->guard || guarded->guard->kind != IR_IF || guarded->guard->other || whole.writes_memory ||
        whole.needs_team || !find_needs(guarded, body.block, &whole))
        return false;
    LIST_FOR (dimension, loop->dimensions) {
        if (!ir_is_integer(dimension->index->type) || (uses_of(&whole, dimension->index) & USE_WRITE))
            return false;
        IrLoop *part = map_get(&guarded->is_needed, dimension->index) ? &guarded->tested : &guarded->rest;
        LIST_PUSH(arena, part->dimensions, dimension);
    }
    return guarded->tested.dimensions.count && guarded->rest.dimensions.count && !scatters_loads(body, guarded);
}

static void hoist(IrBuilder b, IrStmt *statement, const Guarded *guarded) {
    IrBlock old = *statement->body;
    IrBuilder body = ir_within(b, statement->body);
    *statement->body = (IrBlock){0};
    Map is_index = {0};
    LIST_FOR (dimension, guarded->tested.dimensions) {
        b = ir_open_in_order(b, dimension);
        map_put(b.module->arena, &is_index, dimension->index, dimension);
    }
    LIST_FOR (variable, old.variables)
        if (!map_get(&is_index, variable))
            ir_declare(map_get(&guarded->is_needed, variable) ? b : body, variable);
    LIST_FOR (assignment, old.statements)
        if (assignment != guarded->guard)
            ir_append(map_get(&guarded->is_needed, assignment->target->variable) ? b : body, assignment);
    ir_emit(body, IR_BLOCK)->body = guarded->guard->body;
    statement->loop->dimensions = guarded->rest.dimensions;
    ir_append(ir_open_if(b, guarded->guard->value), statement);
}

static void hoist_in_loop(IrBuilder b, IrStmt *statement, void *state) {
    const Hoister *hoister = state;
    IrLoop *loop = statement->loop;
    Guarded guarded = {0};
    if (loop->dimensions.count < 2 || loop->requested_levels || is_staged_by_user(statement) ||
        !match(ir_within(b, statement->body), loop, &guarded)) {
        ir_append(b, statement);
        return;
    }
    ir_name_bounds(b, loop);
    IrExpr *is_long =
        ir_binary_number(b, IR_GREATER_EQUAL, ir_iteration_count(b, &guarded.rest), hoister->fewest_iterations);
    if (ir_is_constant(is_long, 0)) {
        ir_append(b, statement);
        return;
    }
    IrBuilder hoisted = ir_open_if(b, is_long);
    if (is_long->kind != IR_CONSTANT)
        ir_clone_statement(ir_open_other(b), statement, &(Map){0});
    hoist(hoisted, statement, &guarded);
    report_info(hoister->translation, guarded.guard->loc, "the condition is tested once for all values of '%s'",
                ir_inner_dimension(loop, 0)->index->name);
}

void hoist_guards(Translation *translation, IrFunction *kernel) {
    enum { FEWEST_FOR_SMALL_TEAM = 8, FEWEST_FOR_WARP = 32, FEWEST_FOR_GANG = 128 };
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement)
        return;
    Hoister hoister = {translation, !translation->target->transaction_size       ? FEWEST_FOR_SMALL_TEAM
                                    : nest.loop->requested_levels & LEVEL_WORKER ? FEWEST_FOR_WARP
                                                                                 : FEWEST_FOR_GANG};
    ir_rewrite(nest.b, IR_LOOP, hoist_in_loop, &hoister);
}
