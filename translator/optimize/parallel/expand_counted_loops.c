/* Spells out the counted loops that run in order, with the user's own test where there is one.
 *     for (i: a, 1, a < b ? b - a : 0) { A }   =>   i = a; while (i < b) { A } then { i += 1; } */
#include "translator/ir/counting.h"
#include "translator/ir/values.h"
#include "translator/optimize/parallel/passes.h"

typedef struct Expander {
    IrSource source; /* Of new variables. */
    IrBuilder before, advance;
} Expander;

static IrExpr *new_counter(const Expander *expander, const char *name, IrExpr *value) {
    IrExpr *counter =
        ir_variable(expander->before, ir_new_variable(expander->before, name, value->type, expander->source));
    if (expander->source == SOURCE_ASSIGNED)
        ir_declare(expander->before, counter->variable);
    ir_assign(expander->before, counter, value);
    return counter;
}

static IrExpr *held_fixed(const Expander *expander, const char *name, IrExpr *value) {
    if (expander->source == SOURCE_ASSIGNED)
        return ir_snapshot(expander->before, name, value);
    return value->kind == IR_CONSTANT ? value : new_counter(expander, name, value);
}

/* The index after the last iteration, if it is a constant that the index's type can hold. */
static IrExpr *constant_end(IrBuilder b, const IrDimension *dimension) {
    if (dimension->first->kind != IR_CONSTANT || dimension->step->kind != IR_CONSTANT ||
        dimension->count->kind != IR_CONSTANT || dimension->first->type->size < 4)
        return NULL;
    IrExpr *end = ir_index_value(b, dimension, dimension->count);
    long double exact = (long double)dimension->first->integer +
                        (long double)dimension->count->integer * (long double)dimension->step->integer;
    bool changes_sign = ir_is_unsigned(end->type) && (end->integer < 0 || dimension->first->integer < 0);
    return (long double)end->integer == exact && dimension->step->integer && !changes_sign ? end : NULL;
}

static IrExpr *test_for(const Expander *expander, const IrDimension *dimension) {
    IrBuilder b = expander->before;
    IrExpr *index = ir_variable(b, dimension->index), *end = constant_end(b, dimension);
    IrLoopTest test;
    if (end)
        return ir_binary(b, dimension->step->integer > 0 ? IR_LESS : IR_GREATER, index, end);
    if (ir_find_loop_test(b, dimension, &test))
        return ir_binary(b, test.comparison, ir_convert(b, test.limit->type, index),
                         held_fixed(expander, "limit", test.limit));
    if (ir_is_constant(dimension->first, 0) && ir_is_constant(dimension->step, 1) && index->type->kind == IR_I64)
        return ir_binary(b, IR_LESS, index, held_fixed(expander, "count", dimension->count));
    IrExpr *left = new_counter(expander, "left", dimension->count);
    ir_assign(expander->advance, left, ir_binary_number(b, IR_SUBTRACT, left, 1));
    return ir_binary_number(b, IR_GREATER, left, 0);
}

static void undeclare(IrBlock *block, const IrVar *variable) {
    int kept = 0;
    LIST_FOR (declared, block->variables)
        if (declared != variable)
            block->variables.items[kept++] = declared;
    block->variables.count = kept;
}

static void expand_loop(IrBuilder b, IrStmt *statement, void *source) {
    const IrDimension *dimension = statement->loop->dimensions.items[0];
    b = ir_open_block(b);
    Expander expander = {*(const IrSource *)source, b, ir_detached(b)};
    IrExpr *index = ir_variable(b, dimension->index);
    undeclare(statement->body, dimension->index);
    if (expander.source == SOURCE_ASSIGNED)
        ir_declare(b, dimension->index);
    ir_assign(b, index, dimension->first);
    const IrType *type = index->type->size < 4 ? ir_type(IR_I32) : index->type;
    IrExpr *step = held_fixed(&expander, "step", ir_convert(b, type, dimension->step));
    ir_assign(expander.advance, index, ir_binary(b, IR_ADD, ir_convert(b, type, index), step));
    ir_open_repeat(b, test_for(&expander, dimension));
    ir_last_statement(b)->body = statement->body;
    ir_last_statement(b)->other = expander.advance.block;
}

void expand_counted_loops(Translation *translation) {
    LIST_FOR (region, translation->module->regions)
        ir_rewrite(builder_for(translation, region->body, region->loc), IR_FOR, expand_loop,
                   &(IrSource){SOURCE_LAUNCHER});
    LIST_FOR (kernel, translation->module->kernels)
        ir_rewrite(builder_for(translation, kernel->body, kernel->loc), IR_FOR, expand_loop,
                   &(IrSource){SOURCE_ASSIGNED});
}
