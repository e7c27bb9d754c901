/* Orders the iterations of a tiled loop tile by tile, skipping what lies past the edges.
 *     loop (i, j)   =>   loop (tile of i, tile of j, element of i, element of j) */
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/optimize/nests.h"
#include "translator/optimize/staging/passes.h"

enum { DEFAULT_INNER_TILE = 32, DEFAULT_OUTER_TILE = 4 };

static int64_t tile_size(const IrLoop *loop, int dimension) {
    int64_t size = loop->dimensions.items[dimension]->tile;
    return size > 0 ? size : dimension + 1 == loop->dimensions.count ? DEFAULT_INNER_TILE : DEFAULT_OUTER_TILE;
}

static void split_loop(IrBuilder b, IrStmt *statement, void *unused) {
    (void)unused;
    IrLoop *loop = statement->loop, original = *loop;
    if (!is_tiled(statement)) {
        ir_append(b, statement);
        return;
    }
    IrBuilder body = ir_within(b, statement->body);
    IrBlock work = ir_take_statements(body);
    ir_name_bounds(b, loop);
    loop->dimensions = (IrLoop){0}.dimensions;
    LIST_FOR (dimension, original.dimensions) {
        IrExpr *size = ir_i64(b, tile_size(&original, dimension_index));
        ir_add_dimension(body, loop, "tile", ir_divide_up(b, dimension->count, size));
    }
    IrExpr *is_inside = ir_i32(b, 1);
    LIST_FOR (dimension, original.dimensions) {
        IrExpr *size = ir_i64(b, tile_size(&original, dimension_index));
        IrExpr *start = ir_binary(b, IR_MULTIPLY, ir_variable(b, loop->dimensions.items[dimension_index]->index), size);
        IrExpr *position = ir_binary(b, IR_ADD, start, ir_add_dimension(body, loop, "element", size));
        is_inside = ir_binary(b, IR_AND, is_inside, ir_binary(b, IR_LESS, position, dimension->count));
        ir_assign(body, ir_variable(b, dimension->index), ir_index_value(b, dimension, position));
    }
    ir_append_all(ir_open_if(body, is_inside), &work);
    ir_append(b, statement);
}

void split_into_tiles(Translation *translation, IrFunction *kernel) {
    ir_rewrite(builder_for(translation, kernel->body, kernel->loc), IR_LOOP, split_loop, NULL);
}
