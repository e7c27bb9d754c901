/* The loops and conditions that array syntax turns into. */
#include "frontend/fortran/lower/expressions/arrays.h"
#include "frontend/fortran/lower/program.h"

void fl_begin_nest(FLowering *l, FNest *nest, int rank, Node *const *extents) {
    *nest = (FNest){.rank = rank, .extents = extents, .is_distributed = l->distributes_arrays};
    nest->outer = fl_begin_block(l);
    for (int i = 0; i < rank; i++) {
        if (!extents[i])
            fl_error(l, l->loc, "the last upper bound of an assumed-size array is needed, and is not known");
        nest->offsets[i] = fl_declare(l, "offset", type_basic(BASIC_LONG), fl_index(l, 0));
    }
    nest->counters = *l->statements;
    fl_begin_block(l);
    l->distributes_arrays = false;
}

Node *fl_end_nest(FLowering *l, FNest *nest, bool is_independent) {
    Node *body = fl_end_block(l, nest->outer);
    l->distributes_arrays = nest->is_distributed;
    LIST_FOR (counter, nest->counters) {
        Node *offset = nest->offsets[counter_index];
        Node *condition = fl_binary(l, NODE_LESS, offset, nest->extents[counter_index]);
        Node *loop = fl_node(l, NODE_FOR, NULL, counter, condition, fl_unary(l, NODE_PRE_INCREMENT, offset));
        loop->kids[3] = body;
        body = loop;
    }
    return is_independent && nest->is_distributed && nest->rank ? fl_independent_loop(l, body, nest->rank) : body;
}

void fl_end_block_if(FLowering *l, NodeList *outer, Node *condition) {
    if (!condition) {
        fl_emit_block(l, outer);
        return;
    }
    Node *block = fl_end_block(l, outer);
    fl_emit(l, fl_node(l, NODE_IF, NULL, condition, block, NULL));
}

void fl_emit_block(FLowering *l, NodeList *outer) {
    Node *block = fl_end_block(l, outer);
    fl_emit(l, block->kid_count == 1 && block->kids[0]->kind != NODE_DECLARATION ? block->kids[0] : block);
}

void fl_increase(FLowering *l, Node *place, Node *amount) {
    fl_assign(l, place, fl_binary(l, NODE_ADD, place, amount));
}

static Node *count_of_triplet(FLowering *l, Node *first, Node *last, Node *step) {
    Node *span = fl_binary(l, NODE_ADD, fl_binary(l, NODE_SUBTRACT, last, first), step);
    return fl_stable(l, fl_extreme(l, true, fl_binary(l, NODE_DIVIDE, span, step), fl_index(l, 0)));
}

/* Whether the value seems to be the same throughout the region. */
static bool is_fixed(const FLowering *l, const Node *value) {
    if (value->kind == NODE_VAR) {
        const Symbol *symbol = value->symbol;
        if (symbol->definition && type_is_const(symbol->type))
            return is_fixed(l, symbol->definition->kids[0]);
        if (l->frame->procedure || symbol->definition || !symbol->spelling)
            return symbol->storage == STORAGE_PARAMETER;
        return !map_get_name(&l->frame->changed_names, symbol->spelling);
    }
    bool is_read =
        value->kind == NODE_SUBSCRIPT || value->kind == NODE_CALL || value->kind == NODE_STATEMENT_EXPRESSION;
    for (int i = 0; i < value->kid_count && !is_read; i++)
        if (!is_fixed(l, value->kids[i]))
            return false;
    return !is_read;
}

void fl_limit_extent(FLowering *l, const Node *extent, Node *limit) {
    if (limit && !is_fixed(l, extent))
        map_put(l->arena, &l->extent_limits, extent, fl_extent_limit(l, limit));
}

Node *fl_extent_limit(const FLowering *l, Node *extent) {
    Node *limit = map_get(&l->extent_limits, extent);
    return limit ? limit : extent;
}

FTriplet fl_triplet(FLowering *l, const FExpr *range, const FDimension *whole) {
    FExpr *const *parts = range->operands;
    FTriplet triplet = {.first = fl_stable(l, parts[0] ? fl_scalar_index(l, parts[0]) : whole->lower),
                        .step = parts[2] ? fl_stable(l, fl_scalar_index(l, parts[2])) : fl_index(l, 1)};
    if (!parts[1] && !whole->extent)
        fl_error(l, range->loc, "a section of an assumed-size array needs its last upper bound");
    if (fl_is_full_range(range)) {
        triplet.count = fl_stable(l, whole->extent);
        return triplet;
    }
    Node *last = parts[1]
                     ? fl_scalar_index(l, parts[1])
                     : fl_binary(l, NODE_ADD, whole->extent, fl_binary(l, NODE_SUBTRACT, whole->lower, fl_index(l, 1)));
    triplet.count = count_of_triplet(l, triplet.first, last, triplet.step);
    fl_limit_extent(l, triplet.count, whole ? whole->extent : NULL);
    return triplet;
}

Node *fl_triplet_at(FLowering *l, FTriplet triplet, Node *offset) {
    return fl_binary(l, NODE_ADD, fl_binary(l, NODE_MULTIPLY, offset, triplet.step), triplet.first);
}

void fl_bind_index(FLowering *l, const FExpr *name, Node *value) {
    fl_bind(l, name->entity, fl_value_object(l, name->type, fl_convert(l, fl_type(l, name->type), value)));
}
