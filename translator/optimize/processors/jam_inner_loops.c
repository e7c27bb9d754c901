/* Where a nest's inner loop strides through memory that is contiguous along the parallel loop around it, as in a matrix
 * product or a column sum, moves the parallel loop innermost. An iteration of the nest becomes a block of rows and
 * columns, whose variables wait in arrays. Several terms are jammed into one SIMD loop, so that those arrays are loaded
 * and stored less often. The iterations are independent, so they may be interleaved like this; each keeps its own
 * order.
 *
 *     loop (i, j) { before; for (k) term(k); after; }
 *         =>   loop (block of i, block of j) { for (i) simd (j) before;
 *                                              for (k by 8) for (i) simd (j) { term(k); ... term(k + 7); }
 *                                              for (i) simd (j) after; } */
#include "translator/ir/clone.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/drafts.h"
#include "translator/optimize/processors/passes.h"
#include "translator/optimize/processors/strided_sums.h"

/* The rows of a block share the operands of one round of terms, which then fit in the first cache. */
enum { MOST_ROWS = 32, COLUMN_BYTES_WITH_ROWS = 2048, COLUMN_BYTES = 8192, VECTOR_COLUMNS = 16, CACHE_LINE = 64 };
enum { MOST_TERMS = 8, JAMMED_TOUCHES = 32 };
/* Blocks shrink until each compute unit has so many. */
enum { BLOCKS_PER_UNIT = 2 };

/* A dimension of the nest, cut into blocks. */
typedef struct Side {
    IrDimension whole;
    int64_t most;
    IrExpr *start, *count; /* Of this block, as positions. */
} Side;

typedef struct Jammer {
    StridedSum found;
    IrExprList arrays; /* For each carried variable, its value at each point of the block. */
    Side rows, columns;
} Jammer;

static void choose_largest_block(Jammer *jammer) {
    int64_t element_size = 4, carried_bytes = 0;
    LIST_FOR (touch, jammer->found.touches)
        element_size = touch.place->type->size > 4 ? 8 : element_size;
    LIST_FOR (variable, jammer->found.carried)
        carried_bytes += variable->type->size;
    jammer->columns.most = (jammer->found.has_rows ? COLUMN_BYTES_WITH_ROWS : COLUMN_BYTES) / element_size;
    jammer->rows.most = jammer->found.has_rows ? MOST_ROWS : 1;
    while (jammer->rows.most * jammer->columns.most * carried_bytes >
           jammer->found.nest.b.module->target->private_size_limit)
        *(jammer->rows.most > MOST_ROWS / 4 ? &jammer->rows.most : &jammer->columns.most) /= 2;
}

/* Cuts the dimension into blocks that are large, unless the device then has too few of them. The other dimensions
 * have `others` iterations. */
static void cut_side(const Jammer *jammer, Side *side, IrDimension *dimension, IrExpr *others, int64_t multiple) {
    IrBuilder b = jammer->found.nest.b;
    IrExpr *one = ir_i64(b, 1);
    others = ir_max(b, expected_value(&jammer->found.nest, others, 1), one);
    IrExpr *blocks = ir_divide_up(b, per_compute_unit(b, BLOCKS_PER_UNIT), others);
    IrExpr *size = ir_divide_up(b, expected_value(&jammer->found.nest, dimension->count, INT32_MAX), blocks);
    const IrKernel *kernel = jammer->found.nest.kernel->kernel;
    size = computed_at_launch(b, kernel, "block_size", ir_max(b, ir_min(b, size, ir_i64(b, side->most)), one));
    IrExpr *rounded = ir_binary(b, IR_SUBTRACT, size, ir_binary_number(b, IR_REMAINDER, size, multiple));
    size = computed_at_launch(b, kernel, "block_size",
                              ir_select(b, ir_binary_number(b, IR_GREATER, size, multiple), rounded, size));
    side->whole = *dimension;
    IrExpr *block = ir_replace_dimension(b, dimension, "block", ir_divide_up(b, dimension->count, size));
    side->start = ir_temporary(b, "start", ir_binary(b, IR_MULTIPLY, block, size));
    side->count = ir_temporary(b, "count", ir_min(b, size, ir_binary(b, IR_SUBTRACT, side->whole.count, side->start)));
}

static void cut_into_blocks(Jammer *jammer) {
    IrBuilder b = jammer->found.nest.b;
    IrLoop *loop = jammer->found.nest.loop;
    IrExpr *others = ir_i64(b, 1);
    for (int i = jammer->found.has_rows ? 2 : 1; i < loop->dimensions.count; i++)
        others = ir_binary(b, IR_MULTIPLY, others, ir_inner_dimension(loop, i)->count);
    if (jammer->found.has_rows) {
        IrExpr *strips = ir_divide_up(b, ir_inner_dimension(loop, 0)->count, ir_i64(b, jammer->columns.most));
        cut_side(jammer, &jammer->rows, ir_inner_dimension(loop, 1), ir_binary(b, IR_MULTIPLY, others, strips), 1);
        others = ir_binary(b, IR_MULTIPLY, others, ir_inner_dimension(loop, 1)->count);
    }
    cut_side(jammer, &jammer->columns, ir_inner_dimension(loop, 0), others, VECTOR_COLUMNS);
}

static IrBuilder open_count(IrBuilder b, IrExpr *begin, IrExpr *end, int step, IrExpr **counter) {
    IrStmt *count = ir_emit_count(b, "k", begin, ir_snapshot(b, "end", end), ir_number(b, begin->type, step));
    *counter = count->target;
    return ir_within(b, count->body);
}

/* One point of the block, inside the loops over all of them. */
typedef struct Point {
    IrBuilder b;
    IrExpr *number;
    Map variables; /* Those of the nest, to this point's own. */
} Point;

static IrExpr *own_variable(Point *point, IrVar *variable) {
    IrExpr *own = ir_local(point->b, variable->name, variable->type);
    map_put(point->b.module->arena, &point->variables, variable, own);
    return own;
}

static Point open_points(const Jammer *jammer, IrBuilder b, bool is_simd) {
    IrExpr *row = ir_i64(b, 0), *column;
    if (jammer->found.has_rows)
        b = open_count(b, row, jammer->rows.count, 1, &row);
    const Side *columns = &jammer->columns;
    IrExpr *first = ir_index_value(b, &columns->whole, columns->start);
    IrExpr *end = ir_index_value(b, &columns->whole, ir_binary(b, IR_ADD, columns->start, columns->count));
    Point point = {.b = open_count(b, first, end, 1, &column)};
    ir_last_statement(b)->loop = is_simd ? ARENA_NEW(b.module->arena, IrLoop) : NULL;
    IrExpr *in_row = ir_binary(b, IR_SUBTRACT, ir_convert(b, row->type, column), ir_convert(b, row->type, first));
    point.number = ir_binary(b, IR_ADD, ir_binary_number(b, IR_MULTIPLY, row, columns->most), in_row);
    ir_assign(point.b, own_variable(&point, columns->whole.index), column);
    if (jammer->found.has_rows)
        ir_assign(point.b, own_variable(&point, jammer->rows.whole.index),
                  ir_index_value(b, &jammer->rows.whole, ir_binary(b, IR_ADD, jammer->rows.start, row)));
    return point;
}

/* Gives the point its own copies of the nest's variables that a part uses. */
static void enter_part(const Jammer *jammer, Point *point, const Usage *part, bool is_first) {
    IrBuilder b = point->b;
    LIST_FOR (variable, part->variables) {
        bool is_nests = (uses_of(&jammer->found.temporaries.usage, variable) & USE_DECLARE) &&
                        !(uses_of(part, variable) & USE_DECLARE);
        if (!is_nests || ir_dimension_of_index(jammer->found.nest.loop, variable) ||
            map_get(&point->variables, variable))
            continue;
        IrExpr *own = own_variable(point, variable), *value = map_get(&jammer->found.recomputed, variable);
        if (value && !is_first)
            ir_assign(b, own, ir_substitute(b, value, &point->variables));
    }
    LIST_FOR (variable, jammer->found.carried) {
        IrExpr *own = map_get(&point->variables, variable);
        if (own)
            ir_assign(b, own,
                      is_first ? ir_number(b, own->type, 0)
                               : ir_element(b, jammer->arrays.items[variable_index], point->number));
    }
}

static void leave_part(const Jammer *jammer, Point *point, const Usage *part) {
    LIST_FOR (variable, jammer->found.carried)
        if (uses_of(part, variable) & USE_WRITE)
            ir_assign(point->b, ir_element(point->b, jammer->arrays.items[variable_index], point->number),
                      map_get(&point->variables, variable));
}

/* Each copy declares variables of its own. */
static IrBuilder copy_into(const Point *point, const Usage *part, const IrBlock *block, Map *copies) {
    LIST_FOR (variable, part->variables)
        if (map_get(&point->variables, variable))
            map_put(part->arena, copies, variable, map_get(&point->variables, variable));
    IrBuilder b = ir_open_block(point->b);
    ir_clone_block(b, block, copies);
    return b;
}

static void run_part(const Jammer *jammer, const IrBlock *block) {
    if (!block->statements.count)
        return;
    Usage part = usage_of_block(jammer->found.nest.b.module->arena, block);
    Point point = open_points(jammer, jammer->found.nest.b, !jammer->found.nest.loop->reductions.count);
    enter_part(jammer, &point, &part, block == &jammer->found.before);
    copy_into(&point, &part, block, &(Map){0});
    if (block == &jammer->found.before)
        leave_part(jammer, &point, &part);
}

static void run_terms(const Jammer *jammer, IrExpr *begin, IrExpr *end, int together) {
    const IrDimension *terms = jammer->found.sum->loop->dimensions.items[0];
    Usage part = usage_of_block(jammer->found.nest.b.module->arena, jammer->found.sum->body);
    IrExpr *round;
    IrBuilder b = open_count(jammer->found.nest.b, begin, end, together, &round);
    Point point = open_points(jammer, b, true);
    enter_part(jammer, &point, &part, false);
    const Touch *updated = together > 1 ? jammer->found.updated : NULL;
    IrExpr *home = updated ? ir_substitute(b, updated->resolved, &point.variables) : NULL;
    IrExpr *element = updated ? ir_temporary(point.b, "element", home) : NULL;
    for (int i = 0; i < together; i++) {
        Map copies = {0};
        IrExpr *index =
            ir_temporary(point.b, terms->index->name, ir_index_value(b, terms, ir_binary_number(b, IR_ADD, round, i)));
        map_put(part.arena, &copies, terms->index, index);
        IrBuilder term = copy_into(&point, &part, jammer->found.sum->body, &copies);
        if (updated)
            ir_replace_loads_in_block(term, ir_substitute(b, updated->place, &copies), element);
    }
    if (updated)
        ir_assign(point.b, home, element);
    leave_part(jammer, &point, &part);
}

static void jam(Jammer *jammer) {
    IrBuilder b = jammer->found.nest.b;
    IrLoop *loop = jammer->found.nest.loop;
    name_bounds(&jammer->found.nest);
    choose_largest_block(jammer);
    *b.block = (IrBlock){0};
    for (int i = jammer->found.has_rows ? 2 : 1; i < loop->dimensions.count; i++)
        ir_declare(b, ir_inner_dimension(loop, i)->index);
    cut_into_blocks(jammer);
    LIST_FOR (variable, jammer->found.carried) {
        const IrType *type = ir_array_type(b.module->arena, variable->type, jammer->rows.most * jammer->columns.most);
        IrExpr *array = ir_local(b, variable->name, type);
        array->variable->alignment = CACHE_LINE;
        LIST_PUSH(b.module->arena, jammer->arrays, array);
    }
    int together = MOST_TERMS;
    while (together > 1 && together * jammer->found.touches.count > JAMMED_TOUCHES)
        together /= 2;
    IrExpr *count = jammer->found.sum->loop->dimensions.items[0]->count;
    IrExpr *whole_rounds = ir_binary(b, IR_SUBTRACT, count, ir_binary_number(b, IR_REMAINDER, count, together));
    if (jammer->found.updated) {
        IrExpr *fewest = jammer->columns.whole.count;
        fewest = jammer->found.has_rows ? ir_min(b, fewest, jammer->rows.whole.count) : fewest;
        whole_rounds = ir_select(b, ir_binary_number(b, IR_GREATER, fewest, 1), whole_rounds, ir_i64(b, 0));
    }
    run_part(jammer, &jammer->found.before);
    if (together > 1)
        run_terms(jammer, ir_i64(b, 0), whole_rounds, together);
    run_terms(jammer, together > 1 ? whole_rounds : ir_i64(b, 0), count, 1);
    run_part(jammer, &jammer->found.after);
}

void jam_inner_loops(Translation *translation, IrFunction *kernel) {
    if (!translation->target->cache_size)
        return;
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement || is_staged_by_user(nest.statement) ||
        !usage_of_block(translation->arena, nest.statement->body).has_loop)
        return;
    IrFunction *draft = draft_version(translation, kernel);
    draft->kernel->setup = kernel->kernel->setup;
    Jammer jammer = {0};
    if (!match_strided_sum(translation, draft, &jammer.found))
        return;
    jam(&jammer);
    adopt_draft(kernel, draft);
    kernel->kernel->is_dense = jammer.found.has_rows;
    report_info(translation, jammer.found.sum->loc,
                "the loop over '%s' moves inside this one, in blocks of up to %lld x %lld",
                jammer.columns.whole.index->name, (long long)jammer.rows.most, (long long)jammer.columns.most);
}
