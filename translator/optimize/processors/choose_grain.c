/* Has the launcher estimate a kernel's work, and start only as many gangs as that keeps busy. A tiny region then runs
 * in the calling thread, and a large one has several gangs a thread, so that uneven ones balance.
 *
 *     launch K   =>   shares = operations(K) / gang_work; gangs = clamp(shares, 1, 8 * threads); launch K */
#include "translator/analysis/launch_values.h"
#include "translator/ir/loops.h"
#include "translator/ir/walk.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/processors/passes.h"

enum { MOST_GANGS_PER_UNIT = 8, DEEPEST_CALL = 2 };
/* In operations. Whatever is not known is taken to be large, since too few threads cost more than too many. */
enum { DIVISION_WORK = 8, MATH_WORK = 50, ATOMIC_WORK = 50, UNKNOWN_WORK = 100000, UNKNOWN_TRIPS = 100000 };

typedef struct Estimator {
    IrBuilder b;
    IrFunction *function;
    Map *labels; /* Those that have been passed. */
    int call_depth;
} Estimator;

/* An address is taken to be one step from the last. */
static int64_t work_of_expression(const IrExpr *expression) {
    if (ir_is_place(expression))
        return !ir_place_variable(expression);
    int64_t work = expression->kind == IR_MATH                                         ? MATH_WORK
                   : expression->kind == IR_DIVIDE || expression->kind == IR_REMAINDER ? DIVISION_WORK
                                                                                       : expression->operand_count > 0;
    for (int i = 0; i < expression->operand_count; i++)
        work += work_of_expression(expression->operands[i]);
    return work;
}

static void add_operand(IrExpr **slot, IrAccess access, void *work) {
    (void)access;
    *(int64_t *)work += work_of_expression(*slot);
}

/* Estimates are reals, since products of trip counts overflow. */
static IrExpr *amount(const Estimator *estimator, int64_t work) {
    return ir_number(estimator->b, ir_type(IR_F64), work);
}

static IrExpr *trips_of(const Estimator *estimator, const IrStmt *statement) {
    IrBuilder b = estimator->b;
    IrExpr *trips = amount(estimator, statement->kind == IR_REPEAT ? UNKNOWN_TRIPS : 1);
    if (statement->kind != IR_LOOP && statement->kind != IR_FOR)
        return trips;
    LIST_FOR (dimension, statement->loop->dimensions) {
        IrExpr *count = estimated_launch_value(b, estimator->function, dimension->count);
        trips = ir_binary(b, IR_MULTIPLY, trips,
                          count ? ir_convert(b, trips->type, count) : amount(estimator, UNKNOWN_TRIPS));
    }
    return trips;
}

/* Adds what runs once to `plain`, and what loops do to `repeated`. */
static void add_block(const Estimator *estimator, const IrBlock *block, int64_t *plain, IrExpr **repeated);

static IrExpr *work_of_body(const Estimator *estimator, const IrBlock *body, const IrBlock *other) {
    int64_t plain = 1;
    IrExpr *repeated = NULL;
    add_block(estimator, body, &plain, &repeated);
    add_block(estimator, other, &plain, &repeated);
    return repeated ? ir_binary(estimator->b, IR_ADD, repeated, amount(estimator, plain)) : amount(estimator, plain);
}

/* Of a routine without loops. */
static int64_t work_of_call(const Estimator *estimator, IrFunction *callee) {
    if (!callee || !callee->body || estimator->call_depth == DEEPEST_CALL)
        return UNKNOWN_WORK;
    int64_t plain = 1;
    IrExpr *repeated = NULL;
    add_block(&(Estimator){estimator->b, callee, &(Map){0}, estimator->call_depth + 1}, callee->body, &plain,
              &repeated);
    return repeated ? UNKNOWN_WORK : plain;
}

/* What a statement does beyond its operands and its blocks. A jump backwards makes a loop. */
static int64_t hidden_work(const Estimator *estimator, const IrStmt *statement) {
    switch (statement->kind) {
    case IR_LABEL:
        map_put(estimator->b.module->arena, estimator->labels, statement->label, statement->label);
        return 0;
    case IR_GOTO:
        return map_get(estimator->labels, statement->label) ? UNKNOWN_WORK : 0;
    case IR_CALL:
        return work_of_call(estimator, statement->callee);
    default:
        return statement->kind == IR_ATOMIC ? ATOMIC_WORK : 0;
    }
}

static void add_block(const Estimator *estimator, const IrBlock *block, int64_t *plain, IrExpr **repeated) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        IrStmtKind kind = statement->kind;
        ir_visit_operands(statement, add_operand, plain);
        *plain += hidden_work(estimator, statement);
        if (kind != IR_LOOP && kind != IR_FOR && kind != IR_REPEAT) {
            add_block(estimator, statement->body, plain, repeated);
            add_block(estimator, statement->other, plain, repeated);
            continue;
        }
        IrExpr *work = ir_binary(estimator->b, IR_MULTIPLY, trips_of(estimator, statement),
                                 work_of_body(estimator, statement->body, statement->other));
        *repeated = *repeated ? ir_binary(estimator->b, IR_ADD, *repeated, work) : work;
    }
}

/* Each gang fills and adds up a copy of its own. */
static bool reduces_an_array(const IrFunction *kernel, IrStmtList loops) {
    bool found = ir_reduces_array(kernel->kernel->reductions);
    LIST_FOR (statement, loops)
        found |= ir_reduces_array(statement->loop->reductions);
    return found;
}

void choose_grain(Translation *translation, IrFunction *function) {
    IrKernel *kernel = function->kernel;
    IrStmtList loops = ir_find_all(translation->arena, function->body, IR_LOOP);
    if (!translation->target->gang_work || kernel->is_one_gang || kernel->sizes.gangs[0] || !loops.count)
        return;
    Estimator estimator = {builder_for_body(translation, function), function, &(Map){0}, 0};
    IrBuilder b = estimator.b;
    IrExpr *units = compute_units(b);
    IrExpr *most = ir_binary_number(b, IR_MULTIPLY, units, reduces_an_array(function, loops) ? 1 : MOST_GANGS_PER_UNIT);
    IrExpr *shares =
        ir_binary_number(b, IR_DIVIDE, work_of_body(&estimator, function->body, NULL), translation->target->gang_work);
    shares = computed_at_launch(b, kernel, "shares", shares);
    /* Put this way round, a product that has overflowed gives the most. */
    IrExpr *is_few = ir_binary(b, IR_LESS, shares, ir_convert(b, shares->type, most));
    IrExpr *gangs =
        computed_at_launch(b, kernel, "gangs", ir_select(b, is_few, ir_convert(b, most->type, shares), most));
    /* With as many for each thread, a thread meets the same part of an array in every kernel. */
    IrExpr *even = ir_binary(b, IR_SUBTRACT, gangs, ir_binary(b, IR_REMAINDER, gangs, units));
    kernel->useful_gangs = computed_at_launch(
        b, kernel, "gangs", ir_select(b, ir_binary(b, IR_GREATER, gangs, units), even, ir_max(b, gangs, ir_i64(b, 1))));
    report_info(translation, function->loc, "the number of gangs follows the amount of work");
}
