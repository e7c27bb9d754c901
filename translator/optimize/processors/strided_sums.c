#include "translator/optimize/processors/strided_sums.h"

#include "translator/analysis/aliasing.h"
#include "translator/ir/loops.h"

/* Shorter loops are left as they are, where the compiler can tell. */
enum { FEWEST_TERMS = 8, FEWEST_COLUMNS = 16 };
enum { MOST_CARRIED = 16 };

static bool split_around_sum(StridedSum *found) {
    Arena *arena = found->nest.b.module->arena;
    LIST_FOR (statement, found->nest.b.block->statements) {
        if (statement->kind == IR_FOR && !found->sum) {
            found->sum = statement;
            continue;
        }
        if (statement->kind == IR_LABEL || !is_self_contained(arena, statement) ||
            usage_of_statement(arena, statement).has_loop)
            return false;
        IrBlock *part = found->sum ? &found->after : &found->before;
        LIST_PUSH(arena, part->statements, statement);
    }
    return found->sum && !usage_of_block(arena, found->sum->body).has_loop;
}

/* Only the nest's own reductions may pass from one iteration to another, and only outside the sum. */
static bool has_plain_variables(const StridedSum *found) {
    const Usage *body = &found->temporaries.usage;
    Usage sum = usage_of_statement(body->arena, found->sum);
    LIST_FOR (variable, body->variables) {
        unsigned uses = uses_of(body, variable);
        bool is_accumulator = false;
        LIST_FOR (reduction, found->nest.loop->reductions)
            is_accumulator |= reduction->accumulator == variable;
        bool is_plain =
            !variable->length && !variable->points_into && ir_is_scalar(variable->type) && variable->type->size <= 8;
        if ((uses & USE_ADDRESS) || ((uses & USE_DECLARE) && !is_plain))
            return false;
        bool may_change = is_accumulator ? !uses_of(&sum, variable)
                                         : (uses & USE_DECLARE) && !ir_dimension_of_index(found->nest.loop, variable);
        if ((uses & USE_WRITE) && !may_change)
            return false;
    }
    return !body->has_ordered_effects;
}

/* The bounds are about to be read once for a whole block. */
static bool has_common_bounds(StridedSum *found) {
    IrDimension *terms = found->sum->loop->dimensions.items[0];
    return resolve_fixed_bounds(&found->temporaries, terms) &&
           (terms->count->kind != IR_CONSTANT || terms->count->integer >= FEWEST_TERMS);
}

/* Whether the columns make better SIMD lanes than the terms, which make none if they must run in order. */
static bool columns_suit_lanes(const StridedSum *found, const IrDimension *columns, bool is_ordered) {
    IrBuilder b = found->nest.b;
    bool strides = false;
    LIST_FOR (touch, found->touches) {
        Movement movement = movement_along(b, &touch, columns);
        if (movement >= MOVES_FAR)
            return false;
        strides |= movement == MOVES_TO_NEIGHBOUR &&
                   movement_along(b, &touch, found->sum->loop->dimensions.items[0]) >= MOVES_FAR;
    }
    const IrType *type = columns->index->type;
    return (strides || is_ordered) && ir_is_constant(columns->step, 1) &&
           (type->kind == IR_I32 || type->kind == IR_I64 || type->kind == IR_U64) &&
           (columns->count->kind != IR_CONSTANT || columns->count->integer >= FEWEST_COLUMNS);
}

static bool rows_share_operands(const StridedSum *found) {
    IrBuilder b = found->nest.b;
    const IrLoop *loop = found->nest.loop;
    LIST_FOR (touch, found->touches)
        if (loop->dimensions.count > 1 && movement_along(b, &touch, ir_inner_dimension(loop, 1)) == MOVES_NOT &&
            movement_along(b, &touch, ir_inner_dimension(loop, 0)) != MOVES_NOT)
            return true;
    return false;
}

/* Whether a resolved value uses no variable of the nest but its indices, and `also`. */
static bool follows_from_indices(const StridedSum *found, IrExpr *value, const IrVar *also) {
    Usage usage = usage_of_expression(found->nest.b.module->arena, value);
    LIST_FOR (variable, usage.variables)
        if (variable != also && !ir_dimension_of_index(found->nest.loop, variable) &&
            (uses_of(&found->temporaries.usage, variable) & (USE_WRITE | USE_DECLARE)))
            return false;
    return true;
}

/* A variable that only one of the three parts uses stays a variable there. The sum's may pass from term to term. */
static bool find_carried_variables(StridedSum *found) {
    IrBuilder b = found->nest.b;
    Arena *arena = found->nest.b.module->arena;
    Usage before = usage_of_block(arena, &found->before), after = usage_of_block(arena, &found->after);
    Usage sum = usage_of_block(arena, found->sum->body);
    LIST_FOR (variable, b.block->variables) {
        if (ir_dimension_of_index(found->nest.loop, variable) ||
            !(uses_of(&sum, variable) || (uses_of(&before, variable) && uses_of(&after, variable))))
            continue;
        IrExpr *value = resolve_temporaries(&found->temporaries, ir_variable(b, variable));
        if (follows_from_indices(found, value, NULL) && is_harmless(value))
            map_put(arena, &found->recomputed, variable, value);
        else if (variable->type->kind == IR_POINTER)
            return false;
        else
            LIST_PUSH(arena, found->carried, variable);
    }
    return found->carried.count <= MOST_CARRIED;
}

/* Iterations are independent, so none stores to what several of them load. */
static bool is_read_by_others(const StridedSum *found, const Touch *touch) {
    const IrLoop *loop = found->nest.loop;
    bool is_shared = !mentions_variable(touch->resolved, ir_inner_dimension(loop, 0)->index) ||
                     (found->has_rows && !mentions_variable(touch->resolved, ir_inner_dimension(loop, 1)->index));
    return is_shared && !touch->is_store && !touch->is_conditional &&
           follows_from_indices(found, touch->resolved, found->sum->loop->dimensions.items[0]->index);
}

static bool has_fixed_address(const StridedSum *found, const Touch *touch) {
    return is_harmless(touch->base) && is_harmless(touch->offset) && follows_from_indices(found, touch->resolved, NULL);
}

static const Touch *find_updated_element(const StridedSum *found) {
    Arena *arena = found->nest.b.module->arena;
    const Touch *store = NULL;
    for (int i = 0; i < found->touches.count; i++)
        store = found->touches.items[i].is_store ? &found->touches.items[i] : store;
    if (!store || store->is_conditional || !ir_is_float(store->place->type) || !has_fixed_address(found, store) ||
        ir_find_all(arena, found->sum->body, IR_CALL).count)
        return NULL;
    Usage whole = usage_of_block(arena, found->nest.kernel->body);
    Aliasing aliasing = aliasing_of(&whole, false);
    LIST_FOR (touch, found->touches)
        if (!ir_same_expression(touch.place, store->place) && !is_read_by_others(found, &touch) &&
            may_overlap(&aliasing, touch.resolved, store->resolved))
            return NULL;
    return store;
}

bool match_strided_sum(const Translation *translation, IrFunction *draft, StridedSum *found) {
    *found = (StridedSum){.nest = main_nest(translation, draft)};
    IrBuilder b = found->nest.b;
    bool is_ordered = !ir_find_all(translation->arena, b.block, IR_LOOP).count;
    ir_rewrite(b, IR_LOOP, ir_run_in_order, NULL);
    flatten_blocks(b);
    if (!split_around_sum(found))
        return false;
    found->temporaries = temporaries_of(b, b.block);
    found->touches = touches_in(b, &found->temporaries, found->sum->body);
    if (!has_plain_variables(found) || !has_common_bounds(found) ||
        !columns_suit_lanes(found, ir_inner_dimension(found->nest.loop, 0), is_ordered))
        return false;
    found->has_rows = rows_share_operands(found);
    found->updated = find_updated_element(found);
    return find_carried_variables(found);
}
