/* Tells the device which arrays a nest reads only once, so that its caches keep those that are read again: the weights
 * of a stencil give way to its field, and a sparse matrix to its vector. The arrays are found while the loops are
 * plain, and their loads are marked at the end, when no pass needs to see them as loads any more. */
#include "translator/ir/loops.h"
#include "translator/optimize/nests.h"
#include "translator/optimize/reuse/passes.h"

static bool mentions_index(const Temporaries *temporaries, const IrExpr *value) {
    return !is_fixed_in_block(temporaries, value);
}

/* Whether two offsets can reach one element from different iterations. Those that differ only in a term with no index,
 * as the components of a field do, are taken to be far apart unless that term is a number. */
static bool are_neighbours(const Temporaries *temporaries, const IrExpr *a, const IrExpr *b) {
    if (ir_same_expression(a, b))
        return false;
    if (!mentions_index(temporaries, a) && !mentions_index(temporaries, b))
        return a->kind == IR_CONSTANT || b->kind == IR_CONSTANT;
    if (a->kind != b->kind || a->operand_count != b->operand_count || !a->operand_count)
        return true;
    for (int i = 0; i < a->operand_count; i++)
        if (are_neighbours(temporaries, a->operands[i], b->operands[i]))
            return true;
    return false;
}

static bool moves_with(const Temporaries *temporaries, const Touch *touch, const IrVar *index) {
    LIST_FOR (loop, touch->loops)
        LIST_FOR (dimension, loop->loop->dimensions)
            if (mentions_variable(resolve_temporaries(temporaries, dimension->first), index))
                return true;
    return mentions_variable(touch->offset, index);
}

static bool is_read_once(const Nest *nest, const Temporaries *temporaries, TouchList touches, const Touch *touch) {
    const IrLoop *innermost = nest->loop;
    LIST_FOR (loop, touch->loops) {
        if (loop->kind != IR_LOOP || loop->loop->dimensions.count != 1 ||
            !mentions_variable(touch->offset, loop->loop->dimensions.items[0]->index))
            return false;
        innermost = loop->loop;
    }
    LIST_FOR (dimension, nest->loop->dimensions)
        if (!moves_with(temporaries, touch, dimension->index))
            return false;
    LIST_FOR (other, touches)
        if (ir_same_expression(other.base, touch->base) && are_neighbours(temporaries, other.offset, touch->offset))
            return false;
    return movement_along(nest->b, touch, ir_inner_dimension(innermost, 0)) == MOVES_TO_NEIGHBOUR;
}

void find_streams(Translation *translation, IrFunction *kernel) {
    Nest nest = translation->target->has_streaming_loads ? main_nest(translation, kernel) : (Nest){0};
    if (!nest.statement || is_staged_by_user(nest.statement))
        return;
    Temporaries temporaries = temporaries_of(nest.b, nest.b.block);
    TouchList touches = touches_in(nest.b, &temporaries, nest.b.block);
    Map is_settled = {0};
    bool has_reuse = false;
    LIST_FOR (touch, touches) {
        bool is_reused = !touch.is_store && !is_read_once(&nest, &temporaries, touches, &touch);
        has_reuse |= is_reused && mentions_index(&temporaries, touch.offset);
        if (touch.base->kind == IR_VARIABLE && (is_reused || touch.is_store))
            map_put(translation->arena, &is_settled, touch.base->variable, kernel);
    }
    LIST_FOR (touch, touches) {
        IrVar *array = touch.base->kind == IR_VARIABLE ? touch.base->variable : NULL;
        if (!has_reuse || !array || array->source != SOURCE_DEVICE_ADDRESS || map_get(&is_settled, array))
            continue;
        map_put(translation->arena, &is_settled, array, kernel);
        LIST_PUSH(translation->arena, kernel->kernel->streams, array);
        report_info(translation, nest.statement->loc, "'%s' is read once, so it gives way in the caches", array->name);
    }
}

static bool can_stream(const Touch *touch, IrVarList streams) {
    const IrType *type = touch->place->type;
    LIST_FOR (array, streams)
        if (ir_is_variable(touch->base, array))
            return touch->statement->kind == IR_ASSIGN && !touch->is_store && touch->place->kind == IR_DEREFERENCE &&
                   type->kind < IR_F80 && type->size >= 4;
    return false;
}

void mark_streamed_loads(Translation *translation, IrFunction *kernel) {
    IrBuilder b = builder_for_body(translation, kernel);
    TouchList touches =
        kernel->kernel->streams.count ? touches_in(b, &(Temporaries){.b = b}, kernel->body) : (TouchList){0};
    /* Backwards, so that a load is replaced before those in its subscripts are. */
    for (int i = touches.count - 1; i >= 0; i--) {
        const Touch *touch = &touches.items[i];
        if (!can_stream(touch, kernel->kernel->streams))
            continue;
        IrExpr *load = ir_function(b, IR_BUILTIN, "accc_load_once", touch->place->type,
                                   (IrExpr *[IR_MAX_OPERANDS]){ir_address(b, touch->place)});
        touch->statement->value = ir_replace_loads(b, touch->statement->value, touch->place, load);
    }
}
