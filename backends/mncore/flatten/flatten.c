#include "backends/mncore/flatten/flattener.h"

#include <assert.h>
#include <limits.h>

void refuse(Flattener *f, const char *format, ...) {
    if (f->obstacle.text)
        return;
    va_list arguments;
    va_start(arguments, format);
    f->obstacle = (MnObstacle){f->b.loc, arena_vformat(f->arena, format, arguments)};
    va_end(arguments);
}

static void assign(Flattener *f, const IrExpr *target, Value value) {
    store_to(f, evaluate_place(f, target), target, value);
}

static void flatten_if(Flattener *f, const IrStmt *branch) {
    IrExpr *test = f->path.is_live ? evaluate_number(f, branch->value) : ir_i32(f->b, 0);
    Path taken = split_off(f, test), others = f->path;
    f->path = taken;
    flatten_block(f, branch->body);
    taken = f->path;
    f->path = others;
    flatten_block(f, branch->other);
    join(f, taken);
}

static IrExpr *launch_term(Flattener *f, IrExpr *term, const char *what) {
    IrExpr *traced = host_term(f, term);
    if (traced && !mentions_counter(traced, 0, INT_MAX))
        return traced;
    refuse(f, "%s is not known before the loop starts; compute it in an earlier statement", what);
    return ir_number(f->b, term->type, 0);
}

static void flatten_statements(Flattener *f, const IrBlock *block);

static void declare_all(Flattener *f, const IrBlock *block) {
    if (f->path.is_live)
        LIST_FOR (variable, block->variables)
            declare_private(f, variable);
}

static void flatten_nest(Flattener *f, const IrStmt *nest) {
    const IrLoop *loop = nest->loop;
    IrExprList targets = {0};
    LIST_FOR (dimension, loop->dimensions)
        LIST_PUSH(f->arena, f->kernel->counts,
                  export_term(f, launch_term(f, evaluate_number(f, dimension->count), "the number of iterations")));
    LIST_FOR (reduction, loop->reductions) {
        IrExpr *address = as_number(f, evaluate_place(f, reduction->target));
        LIST_PUSH(f->arena, targets, launch_term(f, address, "the place of a reduction's result"));
        declare_private(f, reduction->accumulator);
    }
    declare_all(f, nest->body);
    LIST_FOR (dimension, loop->dimensions)
        assign(f, ir_variable(f->b, dimension->index),
               (Value){new_leaf(f, MN_COUNTER, dimension_index, ir_type(IR_I64)), NULL});
    f->kernel->counter_count = f->depth = loop->dimensions.count;
    flatten_statements(f, nest->body);
    f->b.loc = nest->loc;
    LIST_FOR (reduction, loop->reductions)
        reduce_private(f, reduction, targets.items[reduction_index]);
}

/* A path with no lanes is followed too, for the labels on it. */
static void flatten_statement(Flattener *f, const IrStmt *statement) {
    f->b.loc = statement->loc;
    switch (statement->kind) {
    case IR_ASSIGN:
        if (f->path.is_live)
            assign(f, statement->target, evaluate(f, statement->value));
        break;
    case IR_IF:
        flatten_if(f, statement);
        break;
    case IR_REPEAT:
        flatten_repeat(f, statement);
        break;
    case IR_GOTO:
        jump_to(f, statement->label, f->path);
        f->path = (Path){0};
        break;
    case IR_LABEL:
        arrive_at(f, statement->label);
        break;
    case IR_LOOP:
        flatten_nest(f, statement);
        break;
    default:
        assert(statement->kind == IR_BLOCK);
        flatten_block(f, statement->body);
    }
}

static void flatten_statements(Flattener *f, const IrBlock *block) {
    LIST_FOR (statement, block->statements)
        flatten_statement(f, statement);
}

void flatten_block(Flattener *f, const IrBlock *block) {
    if (!block)
        return;
    declare_all(f, block);
    flatten_statements(f, block);
}

static void attempt(Flattener *f, const IrFunction *function) {
    MnStmtList body = {0};
    f->out = &body;
    f->kernel = ARENA_NEW(f->arena, MnKernel);
    *f->kernel = (MnKernel){.file = function->loc.file, .line = function->loc.line};
    LIST_FOR (parameter, function->parameters) {
        LIST_PUSH(f->arena, f->kernel->parameters, parameter->type->kind);
        IrExpr *value = new_leaf(f, MN_PARAMETER, parameter_index, term_type(parameter->type));
        assign(f, ir_variable(f->b, parameter), as_type(f, parameter->type, value));
    }
    flatten_block(f, function->body);
    assert(f->jumps.count == 0);
    f->kernel->body = f->prologue;
    LIST_FOR (statement, body)
        LIST_PUSH(f->arena, f->kernel->body, statement);
    f->out = NULL;
}

MnKernel *mn_flatten(IrModule *module, const IrFunction *function, bool trusts_types, MnObstacle *obstacle) {
    Findings findings = {0};
    Flattener f;
    do {
        findings.has_reshaped_an_object = false;
        f = (Flattener){.b = {module, NULL, function->loc},
                        .arena = module->arena,
                        .trusts_types = trusts_types,
                        .findings = &findings,
                        .path.is_live = true};
        attempt(&f, function);
    } while (findings.has_reshaped_an_object);
    *obstacle = f.obstacle;
    if (obstacle->text)
        return NULL;
    prune_kernel(f.arena, f.kernel);
    return f.kernel;
}
