/* In a deep nest that a team shares, each thread keeps its place in the inner dimensions and walks the outermost by
 * itself. It then finds its indices once, and tests once what does not depend on the outermost.
 *     loop (l, j, i) { t = v[i] + v[j]; if (t > x) A }   =>   loop (j, i) { t = v[i] + v[j]; if (t > x) for (l) A }
 * If the inner dimensions are too small for the team, several threads share each walk. */
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

/* So many iterations give every thread of a team several. */
enum { ENOUGH_ITERATIONS = 1024 };

/* Whether the variables keep their values along the walk: `rest` is what the walk will repeat. */
static bool is_steady(const Usage *reads, const Usage *rest, const IrVar *index) {
    LIST_FOR (variable, reads->variables)
        if (variable == index || (uses_of(rest, variable) & (USE_WRITE | USE_ADDRESS)))
            return false;
    return !reads->reads_memory || !rest->writes_memory;
}

static bool can_precede_walk(const Usage *body, IrStmt *statement, const IrBlock *rest, const IrVar *index) {
    if (statement->kind != IR_ASSIGN || statement->target->kind != IR_VARIABLE)
        return false;
    Usage own = usage_of_statement(body->arena, statement), later = usage_of_block(body->arena, rest);
    return (uses_of(body, statement->target->variable) & USE_DECLARE) && is_steady(&own, &later, index);
}

static void insert_walk(IrBuilder b, const Usage *body, IrDimension *walk, IrVar *index) {
    flatten_all_blocks(b);
    IrBlock old = ir_take_statements(b);
    int first = 0;
    for (; first < old.statements.count; first++) {
        IrBlock rest = ir_statements_between(&old, first + 1, old.statements.count);
        if (!can_precede_walk(body, old.statements.items[first], &rest, index))
            break;
        ir_append(b, old.statements.items[first]);
    }
    IrBlock rest = ir_statements_between(&old, first, old.statements.count);
    IrStmt *guard = rest.statements.count == 1 ? rest.statements.items[0] : NULL;
    if (guard && guard->kind == IR_IF && !guard->other) {
        Usage condition = usage_of_expression(body->arena, guard->value),
              inside = usage_of_block(body->arena, guard->body);
        if (is_steady(&condition, &inside, index)) {
            ir_append(b, guard);
            insert_walk(ir_within(b, guard->body), body, walk, index);
            return;
        }
    }
    IrBuilder step = ir_open_in_order(b, walk);
    ir_assign(step, ir_variable(b, index), ir_variable(b, walk->index));
    ir_append_all(step, &rest);
}

static void walk_in_loop(IrBuilder b, IrStmt *statement, void *state) {
    Translation *translation = state;
    IrLoop *loop = statement->loop;
    Usage usage = usage_of_block(translation->arena, statement->body);
    bool is_suitable = loop->dimensions.count > 2 && !loop->requested_levels && !usage.needs_team &&
                       ir_is_integer(loop->dimensions.items[0]->index->type) && !is_staged_by_user(statement);
    LIST_FOR (variable, usage.variables)
        is_suitable &= !variable->length && !(uses_of(&usage, variable) & USE_ADDRESS);
    if (is_suitable) {
        ir_name_bounds(b, loop);
        IrDimension *outer = loop->dimensions.items[0], original = *outer;
        outer->count = ir_i64(b, 1);
        IrExpr *enough =
            ir_divide_up(b, ir_i64(b, ENOUGH_ITERATIONS), ir_max(b, ir_iteration_count(b, loop), outer->count));
        IrExpr *parts = ir_snapshot(b, "parts", ir_min(b, enough, original.count));
        IrBuilder body = ir_within(b, statement->body);
        IrExpr *part = ir_replace_dimension(body, outer, "part", parts);
        IrDimension *along = ARENA_NEW(translation->arena, IrDimension);
        *along = (IrDimension){.index = ir_new_variable(b, original.index->name, original.index->type, SOURCE_ASSIGNED),
                               .first = ir_index_value(b, &original, part),
                               .step = ir_binary(b, IR_MULTIPLY, original.step, parts),
                               .count = ir_divide_up(b, ir_binary(b, IR_SUBTRACT, original.count, part), parts)};
        insert_walk(body, &usage, along, original.index);
        report_info(translation, statement->loc, "each thread walks '%s' by itself", original.index->name);
    }
    ir_append(b, statement);
}

void walk_outer_dimensions(Translation *translation, IrFunction *kernel) {
    Nest nest = translation->target->transaction_size ? main_nest(translation, kernel) : (Nest){0};
    if (nest.statement)
        ir_rewrite(nest.b, IR_LOOP, walk_in_loop, translation);
}
