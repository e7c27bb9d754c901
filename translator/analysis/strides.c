#include "translator/analysis/strides.h"

#include "translator/analysis/places.h"

#include <stdlib.h>

/* Addresses this close together often share a transaction. */
enum { NEARBY_BYTES = 32 };

typedef struct Collector {
    IrBuilder b;
    const Temporaries *temporaries;
    TouchList *touches;
    Touch around; /* What the touches at this point have in common. */
} Collector;

static IrExpr *scaled(IrBuilder b, IrExpr *index, int64_t size) {
    return ir_binary_number(b, IR_MULTIPLY, ir_convert(b, ir_type(IR_I64), index), size);
}

/* Moves one step from a place or pointer towards its base. Returns NULL at the base. */
static IrExpr *step_to_base(IrBuilder b, IrExpr *part, bool *is_place, IrExpr **offset) {
    IrExpr *distance = ir_i64(b, 0);
    if (*is_place ? part->kind == IR_DEREFERENCE : part->kind == IR_ADDRESS)
        *is_place = !*is_place;
    else if (*is_place && part->kind == IR_FIELD)
        distance = ir_i64(b, part->field->offset);
    else if (*is_place && part->kind == IR_ELEMENT)
        distance = scaled(b, part->operands[1], part->type->size);
    else if (part->kind == IR_OFFSET)
        distance = scaled(b, part->operands[1], part->type->base->size);
    else if (part->kind != IR_CONVERT || part->operands[0]->type->kind != IR_POINTER)
        return NULL;
    *offset = ir_binary(b, IR_ADD, distance, *offset);
    return part->operands[0];
}

static void add_touch(void *state, const void *guards, IrExpr *place, bool is_store) {
    const Collector *collector = state;
    IrBuilder b = collector->b;
    Touch touch = collector->around;
    touch.guards = guards;
    touch.is_conditional |= guards != NULL;
    touch.place = place;
    touch.is_store = is_store;
    touch.base = touch.resolved = resolve_temporaries(collector->temporaries, place);
    touch.offset = ir_i64(b, 0);
    bool is_place = true;
    for (IrExpr *next; (next = step_to_base(b, touch.base, &is_place, &touch.offset));)
        touch.base = next;
    if (!is_place)
        LIST_PUSH(b.module->arena, *collector->touches, touch);
}

Touch touch_of_place(IrBuilder b, const Temporaries *temporaries, IrExpr *place) {
    TouchList touches = {0};
    add_touch(&(Collector){b, temporaries, &touches, {0}}, NULL, place, false);
    return touches.count ? touches.items[0] : (Touch){0};
}

static const void *add_guard(void *collector, const void *guards, IrExpr *condition, bool holds) {
    TouchGuard *guard = ARENA_NEW(((Collector *)collector)->b.module->arena, TouchGuard);
    *guard = (TouchGuard){condition, holds, guards};
    return guard;
}

static IrStmtList with_loop(Arena *arena, IrStmtList loops, IrStmt *loop) {
    IrStmtList longer = {0};
    LIST_FOR (outer, loops)
        LIST_PUSH(arena, longer, outer);
    LIST_PUSH(arena, longer, loop);
    return longer;
}

/* Returns whether the block holds a jump. */
static bool collect_block(Collector collector, const IrBlock *block) {
    bool has_jump = false;
    if (!block)
        return false;
    LIST_FOR (statement, block->statements) {
        IrStmtKind kind = statement->kind;
        collector.around.statement = statement;
        if (kind != IR_ATOMIC)
            visit_places(statement, (PlaceVisitor){add_touch, add_guard, &collector, NULL});
        Collector inner = collector;
        inner.around.is_conditional |= kind == IR_IF || kind == IR_REPEAT;
        if (kind == IR_LOOP || kind == IR_FOR || kind == IR_REPEAT)
            inner.around.loops = with_loop(collector.b.module->arena, collector.around.loops, statement);
        has_jump |= collect_block(inner, statement->body);
        has_jump |= collect_block(inner, statement->other) || kind == IR_GOTO;
        collector.around.is_conditional |= has_jump;
    }
    return has_jump;
}

TouchList touches_in(IrBuilder b, const Temporaries *temporaries, const IrBlock *block) {
    TouchList touches = {0};
    collect_block((Collector){b, temporaries, &touches, {0}}, block);
    return touches;
}

int64_t weight_of(const Touch *touch) {
    enum { BITS_PER_LOOP = 4, DEEPEST = 8 };
    return (INT64_C(1) + touch->is_store)
           << BITS_PER_LOOP * (touch->loops.count < DEEPEST ? touch->loops.count : DEEPEST);
}

IrExpr *growth_with(IrBuilder b, IrExpr *integer, const IrVar *index) {
    if (!mentions_variable(integer, index))
        return ir_i64(b, 0);
    if (!ir_is_integer(integer->type))
        return NULL;
    if (integer->kind == IR_VARIABLE)
        return ir_i64(b, 1);
    IrExpr *left = integer->operands[0], *right = integer->operands[1];
    if (integer->kind == IR_MULTIPLY && mentions_variable(right, index)) {
        left = right;
        right = integer->operands[0];
    }
    IrExpr *growth = ir_is_place(integer) ? NULL : growth_with(b, left, index);
    if (!growth)
        return NULL;
    switch (integer->kind) {
    case IR_CONVERT:
        return growth;
    case IR_NEGATE:
        return ir_unary(b, IR_NEGATE, growth);
    case IR_ADD:
    case IR_SUBTRACT: {
        IrExpr *other = growth_with(b, right, index);
        return other ? ir_binary(b, integer->kind, growth, other) : NULL;
    }
    case IR_MULTIPLY:
    case IR_SHIFT_LEFT:
        return mentions_variable(right, index)
                   ? NULL
                   : ir_binary(b, integer->kind, growth, ir_convert(b, growth->type, right));
    default:
        return NULL;
    }
}

static bool is_sum_of_products(const IrExpr *subscript) {
    if (subscript->kind == IR_ADD)
        return is_sum_of_products(subscript->operands[0]) && is_sum_of_products(subscript->operands[1]);
    return subscript->kind == IR_MULTIPLY && subscript->operands[1]->kind == IR_VARIABLE;
}

/* Every subscript of a strided array is multiplied by a factor that only the run knows. The last is usually 1. */
static bool is_in_last_of_strided_subscripts(const IrExpr *offset, const IrVar *index) {
    if (offset->kind != IR_MULTIPLY || offset->operands[1]->kind != IR_CONSTANT)
        return false;
    const IrExpr *subscript = offset->operands[0];
    return is_sum_of_products(subscript) &&
           mentions_variable(subscript->kind == IR_ADD ? subscript->operands[1] : subscript, index);
}

Movement movement_along(IrBuilder b, const Touch *touch, const IrDimension *dimension) {
    const IrVar *index = dimension->index;
    if (index->type->kind == IR_POINTER && ir_is_variable(touch->base, index))
        return MOVES_TO_NEIGHBOUR;
    IrExpr *growth = mentions_variable(touch->base, index) ? NULL : growth_with(b, touch->offset, index);
    if (!growth)
        return MOVES_ANYWHERE;
    growth = ir_binary(b, IR_MULTIPLY, growth, dimension->step);
    if (growth->kind != IR_CONSTANT)
        return is_in_last_of_strided_subscripts(touch->offset, index) ? MOVES_TO_NEIGHBOUR : MOVES_FAR;
    return !growth->integer ? MOVES_NOT : llabs(growth->integer) <= NEARBY_BYTES ? MOVES_TO_NEIGHBOUR : MOVES_FAR;
}
