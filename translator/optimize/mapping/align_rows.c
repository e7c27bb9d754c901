/* Lays a nest's threads over memory. Rows are padded so that each warp starts on a transaction, and where an iteration
 * reads its neighbours, a gang takes a piece of several rows, which then share what it loads. Only the iteration space
 * is padded: the user's arrays stay as they are.
 *     loop (k, j, i)   =>   loop (k, band of j, cell) { j = ...; i = ...; if (both exist) A } */
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

/* A piece of a row is one warp, and a band has as many rows as a gang has warps. */
enum { PIECE_BITS = 5, PIECE = 1 << PIECE_BITS, BAND_BITS = 3 };
/* Shorter rows and fewer of them would leave too many lanes with padding. */
enum { SHORTEST_PADDED_ROW = 96, FEWEST_BANDED_ROWS = 24 };

static IrExpr *first_value(IrBuilder b, IrVar *variable, void *loop) {
    (void)b;
    const IrDimension *dimension = ir_dimension_of_index(loop, variable);
    return dimension ? dimension->first : NULL;
}

static bool walks_elements(IrBuilder b, const Touch *touch, const IrDimension *row) {
    IrExpr *growth = growth_with(b, touch->offset, row->index);
    return growth && ir_is_constant(row->step, 1) && touch->place->type->size >= 4 &&
           movement_along(b, touch, row) == MOVES_TO_NEIGHBOUR &&
           (growth->kind != IR_CONSTANT || growth->integer == touch->place->type->size);
}

/* A store that straddles two transactions costs more than a load that does. */
static const Touch *leading_touch(IrBuilder b, TouchList touches, const IrDimension *row) {
    const Touch *leader = NULL;
    for (int i = 0; i < touches.count; i++)
        if (walks_elements(b, &touches.items[i], row) && (!leader || touches.items[i].is_store > leader->is_store))
            leader = &touches.items[i];
    return leader;
}

/* How many elements lie between the start of a transaction and that of each row, or 0 if the rows differ in that. */
static IrExpr *lead_of(const Nest *nest, const Touch *touch) {
    IrBuilder b = nest->b;
    int64_t mask = b.module->target->transaction_size - 1;
    IrExpr *address = ir_binary(b, IR_ADD, ir_convert(b, ir_type(IR_I64), touch->base), touch->offset);
    IrExpr *pitch = growth_with(b, touch->offset, ir_inner_dimension(nest->loop, 1)->index);
    if (!pitch)
        return ir_i64(b, 0);
    IrExpr *lead =
        ir_binary_number(b, IR_DIVIDE, ir_binary_number(b, IR_BIT_AND, address, mask), touch->place->type->size);
    lead = ir_select(b, ir_binary_number(b, IR_EQUAL, ir_binary_number(b, IR_BIT_AND, pitch, mask), 0), lead,
                     ir_i64(b, 0));
    return expected_value(nest, ir_replace_variables(b, lead, first_value, nest->loop), 0);
}

/* Whether two loads of one array differ in their subscripts along the dimension. */
static bool reads_across(IrBuilder b, TouchList touches, const IrDimension *dimension) {
    enum { STENCIL_LOADS = 3 };
    LIST_FOR (touch, touches) {
        int alike = 0;
        LIST_FOR (other, touches)
            alike += !other.is_store && ir_same_expression(other.base, touch.base) &&
                     !ir_same_expression(other.offset, touch.offset);
        if (alike >= STENCIL_LOADS && movement_along(b, &touch, dimension) == MOVES_FAR)
            return true;
    }
    return false;
}

static void pad(const Nest *nest, IrExpr *lead, bool has_bands) {
    IrBuilder b = nest->b;
    const IrKernel *kernel = nest->kernel->kernel;
    IrDimension row = *ir_inner_dimension(nest->loop, 0), across = *ir_inner_dimension(nest->loop, 1);
    IrExpr *zero = ir_i64(b, 0), *band_bits = zero;
    IrExpr *is_long = ir_binary_number(b, IR_GREATER_EQUAL, expected_value(nest, row.count, 0), SHORTEST_PADDED_ROW);
    lead = computed_at_launch(b, kernel, "lead", ir_select(b, is_long, lead, zero));
    IrExpr *mask = computed_at_launch(b, kernel, "padding", ir_select(b, is_long, ir_i64(b, PIECE - 1), zero));
    if (has_bands) {
        IrExpr *are_many =
            ir_binary_number(b, IR_GREATER_EQUAL, expected_value(nest, across.count, 0), FEWEST_BANDED_ROWS);
        band_bits = ir_select(b, ir_binary(b, IR_AND, is_long, are_many), ir_i64(b, BAND_BITS), zero);
        band_bits = computed_at_launch(b, kernel, "band_bits", band_bits);
    }
    IrExpr *width = ir_binary(b, IR_ADD, ir_binary(b, IR_ADD, row.count, lead), mask);
    width = ir_binary(b, IR_BIT_AND, width, ir_unary(b, IR_COMPLEMENT, mask));
    IrBlock work = ir_take_statements(b);
    IrExpr *cell = ir_replace_dimension(b, ir_inner_dimension(nest->loop, 0), "cell",
                                        ir_binary(b, IR_SHIFT_LEFT, width, band_bits));
    IrExpr *column = cell, *exists = NULL;
    if (has_bands) {
        IrExpr *last_in_band =
            ir_binary_number(b, IR_SUBTRACT, ir_binary(b, IR_SHIFT_LEFT, ir_i64(b, 1), band_bits), 1);
        IrExpr *bands = ir_binary(b, IR_SHIFT_RIGHT, ir_binary(b, IR_ADD, across.count, last_in_band), band_bits);
        IrExpr *band = ir_replace_dimension(b, ir_inner_dimension(nest->loop, 1), "band", bands);
        IrExpr *piece = ir_binary_number(b, IR_SHIFT_RIGHT, cell, PIECE_BITS);
        IrExpr *position = ir_binary(b, IR_ADD, ir_binary(b, IR_SHIFT_LEFT, band, band_bits),
                                     ir_binary(b, IR_BIT_AND, piece, last_in_band));
        position = ir_temporary(b, "row", position);
        ir_assign(b, ir_variable(b, across.index), ir_index_value(b, &across, position));
        exists = ir_binary(b, IR_LESS, position, across.count);
        column = ir_binary(
            b, IR_ADD, ir_binary_number(b, IR_SHIFT_LEFT, ir_binary(b, IR_SHIFT_RIGHT, piece, band_bits), PIECE_BITS),
            ir_binary_number(b, IR_BIT_AND, cell, PIECE - 1));
    }
    column = ir_temporary(b, "column", ir_binary(b, IR_SUBTRACT, column, lead));
    ir_assign(b, ir_variable(b, row.index), ir_index_value(b, &row, column));
    const IrType *u64 = ir_type(IR_U64);
    IrExpr *is_in_row = ir_binary(b, IR_LESS, ir_convert(b, u64, column), ir_convert(b, u64, row.count));
    ir_append_all(ir_open_if(b, exists ? ir_binary(b, IR_AND, exists, is_in_row) : is_in_row), &work);
}

static void note_heavy_work(IrStmt *statement, void *is_heavy) {
    *(bool *)is_heavy |= statement->kind == IR_LOOP || statement->kind == IR_BARRIER;
}

void align_rows(Translation *translation, IrFunction *kernel) {
    if (!translation->target->transaction_size)
        return;
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement || nest.loop->dimensions.count < 2 || is_staged_by_user(nest.statement))
        return;
    bool is_heavy = false;
    ir_walk(nest.statement->body, note_heavy_work, &is_heavy);
    const IrDimension *row = ir_inner_dimension(nest.loop, 0);
    LIST_FOR (variable, nest.statement->body->variables)
        is_heavy |= variable->length != NULL;
    if (is_heavy || (row->count->kind == IR_CONSTANT && row->count->integer < SHORTEST_PADDED_ROW))
        return;
    Temporaries temporaries = temporaries_of(nest.b, nest.statement->body);
    TouchList touches = touches_in(nest.b, &temporaries, nest.statement->body);
    const Touch *leader = leading_touch(nest.b, touches, row);
    if (!leader || leader->loops.count)
        return;
    IrExpr *lead = lead_of(&nest, leader);
    bool has_bands = nest.loop->dimensions.count > 2 && reads_across(nest.b, touches, ir_inner_dimension(nest.loop, 1));
    if (ir_is_constant(lead, 0) && !has_bands)
        return;
    report_info(translation, nest.statement->loc, "long rows over '%s' are padded to aligned warps%s", row->index->name,
                has_bands ? ", and a gang takes several" : "");
    name_bounds(&nest);
    pad(&nest, lead, has_bands);
}
