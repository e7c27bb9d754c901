#include "translator/ir/build.h"

IrVar *ir_new_variable(IrBuilder b, const char *name, const IrType *type, IrSource source) {
    IrVar *variable = ARENA_NEW(b.module->arena, IrVar);
    *variable = (IrVar){.name = name, .id = ++b.module->last_id, .type = type, .loc = b.loc, .source = source};
    variable->pointee_space = SPACE_GLOBAL;
    return variable;
}

IrLabel *ir_new_label(IrBuilder b) {
    IrLabel *label = ARENA_NEW(b.module->arena, IrLabel);
    label->id = ++b.module->last_id;
    return label;
}

IrBuilder ir_within(IrBuilder b, IrBlock *block) {
    b.block = block;
    return b;
}

IrBuilder ir_detached(IrBuilder b) {
    return ir_within(b, ARENA_NEW(b.module->arena, IrBlock));
}

IrBlock ir_take_statements(IrBuilder b) {
    IrBlock taken = {.statements = b.block->statements};
    *b.block = (IrBlock){.variables = b.block->variables};
    return taken;
}

void ir_declare(IrBuilder b, IrVar *variable) {
    LIST_PUSH(b.module->arena, b.block->variables, variable);
}

IrExpr *ir_local(IrBuilder b, const char *name, const IrType *type) {
    IrVar *variable = ir_new_variable(b, name, type, SOURCE_ASSIGNED);
    ir_declare(b, variable);
    return ir_variable(b, variable);
}

IrExpr *ir_gang_variable(IrBuilder b, const char *name, const IrType *type) {
    IrExpr *shared = ir_local(b, name, type);
    shared->variable->owner = TEAM_GANG;
    shared->variable->is_shared = true;
    return shared;
}

IrExpr *ir_temporary(IrBuilder b, const char *name, IrExpr *value) {
    IrExpr *temporary = ir_local(b, name, value->type);
    ir_assign(b, temporary, value);
    return temporary;
}

IrExpr *ir_snapshot(IrBuilder b, const char *name, IrExpr *value) {
    bool is_fixed = value->kind == IR_VARIABLE && value->variable->source != SOURCE_ASSIGNED;
    return value->kind == IR_CONSTANT || is_fixed ? value : ir_temporary(b, name, value);
}

void ir_append(IrBuilder b, IrStmt *statement) {
    LIST_PUSH(b.module->arena, b.block->statements, statement);
}

void ir_append_all(IrBuilder b, const IrBlock *statements) {
    LIST_FOR (statement, statements->statements)
        ir_append(b, statement);
}

void ir_merge_block(IrBuilder b, const IrBlock *block) {
    LIST_FOR (variable, block->variables)
        ir_declare(b, variable);
    ir_append_all(b, block);
}

void ir_prepend(IrBuilder b, const IrBlock *block) {
    IrBlock rest = ir_take_statements(b);
    ir_merge_block(b, block);
    ir_append_all(b, &rest);
}

IrStmt *ir_last_statement(IrBuilder b) {
    return b.block->statements.items[b.block->statements.count - 1];
}

IrStmt *ir_emit(IrBuilder b, IrStmtKind kind) {
    IrStmt *statement = ARENA_NEW(b.module->arena, IrStmt);
    statement->kind = kind;
    statement->loc = b.loc;
    ir_append(b, statement);
    return statement;
}

void ir_assign(IrBuilder b, IrExpr *target, IrExpr *value) {
    IrStmt *assignment = ir_emit(b, IR_ASSIGN);
    assignment->target = target;
    assignment->value = ir_convert(b, target->type, value);
}

void ir_barrier(IrBuilder b, IrTeam team) {
    ir_emit(b, IR_BARRIER)->team = team;
}

void ir_combine(IrBuilder b, IrExpr *total, ReductionOperator operation, IrExpr *value, IrTeam team, IrTeam body_team) {
    IrStmt *combine = ir_emit(b, IR_COMBINE);
    combine->target = total;
    combine->value = value;
    combine->operation = operation;
    combine->team = team;
    combine->body_team = body_team;
}

void ir_goto(IrBuilder b, IrLabel *label) {
    ir_emit(b, IR_GOTO)->label = label;
    label->jump_count++;
}

void ir_place_label_if_used(IrBuilder b, IrLabel *label) {
    if (label->jump_count)
        ir_emit(b, IR_LABEL)->label = label;
}

IrExpr *ir_call_builtin(IrBuilder b, const char *name, const IrType *result, IrExpr *const arguments[IR_MAX_OPERANDS]) {
    IrStmt *call = ir_emit(b, IR_CALL);
    call->builtin = name;
    call->target = result ? ir_local(b, "result", result) : NULL;
    for (int i = 0; i < IR_MAX_OPERANDS && arguments[i]; i++)
        LIST_PUSH(b.module->arena, call->arguments, arguments[i]);
    return call->target;
}

IrStmt *ir_emit_atomic(IrBuilder b, IrExpr *target, const IrType *type, bool stores) {
    IrStmt *atomic = ir_emit(b, IR_ATOMIC);
    atomic->target = target;
    LIST_PUSH(b.module->arena, atomic->arguments, ir_local(b, "old", type));
    if (stores) {
        atomic->value = ir_local(b, "new", type);
        atomic->body = ir_detached(b).block;
    }
    return atomic;
}

void ir_add_reduction(IrBuilder b, IrReductionList *reductions, IrReduction reduction) {
    IrReduction *added = ARENA_NEW(b.module->arena, IrReduction);
    *added = reduction;
    reduction.accumulator->is_accumulator = true;
    LIST_PUSH(b.module->arena, *reductions, added);
}

IrExpr *ir_add_dimension(IrBuilder body, IrLoop *loop, const char *name, IrExpr *count) {
    IrExpr *index = ir_local(body, name, ir_type(IR_I64));
    IrDimension *dimension = ARENA_NEW(body.module->arena, IrDimension);
    *dimension =
        (IrDimension){.index = index->variable, .first = ir_i64(body, 0), .step = ir_i64(body, 1), .count = count};
    LIST_PUSH(body.module->arena, loop->dimensions, dimension);
    return index;
}

void ir_number_kernel(Arena *arena, IrFunction *kernel, int index) {
    kernel->kernel->index = index;
    kernel->name = arena_format(arena, "line%d_kernel%d", kernel->loc.line, index);
}

IrFunction *ir_new_kernel(IrBuilder b) {
    Arena *arena = b.module->arena;
    IrKernel *kernel = ARENA_NEW(arena, IrKernel);
    kernel->setup = ir_detached(b).block;
    kernel->gangs = ir_new_variable(b, "gangs", ir_type(IR_I64), SOURCE_LAUNCHER);
    kernel->gang = ir_new_variable(b, "gang", ir_type(IR_I64), SOURCE_DEFINITION);
    kernel->thread = ir_new_variable(b, "thread", ir_type(IR_I32), SOURCE_DEFINITION);
    kernel->threads = ir_new_variable(b, "threads", ir_type(IR_I32), SOURCE_DEFINITION);
    kernel->worker = ir_new_variable(b, "worker", ir_type(IR_I32), SOURCE_DEFINITION);
    kernel->lane = ir_new_variable(b, "lane", ir_type(IR_I32), SOURCE_DEFINITION);
    IrFunction *function = ARENA_NEW(arena, IrFunction);
    *function = (IrFunction){.loc = b.loc, .result = ir_type(IR_VOID), .body = ir_detached(b).block, .kernel = kernel};
    ir_number_kernel(arena, function, b.module->kernels.count);
    LIST_PUSH(arena, b.module->kernels, function);
    return function;
}

static IrBuilder open_body(IrBuilder b, IrStmtKind kind, IrExpr *value) {
    IrBuilder body = ir_detached(b);
    IrStmt *statement = ir_emit(b, kind);
    statement->value = value;
    statement->body = body.block;
    return body;
}

IrBuilder ir_open_block(IrBuilder b) {
    return open_body(b, IR_BLOCK, NULL);
}

IrBuilder ir_open_if(IrBuilder b, IrExpr *condition) {
    return open_body(b, IR_IF, condition);
}

IrBuilder ir_open_other(IrBuilder b) {
    IrBuilder other = ir_detached(b);
    ir_last_statement(b)->other = other.block;
    return other;
}

IrBuilder ir_open_repeat(IrBuilder b, IrExpr *condition) {
    return open_body(b, IR_REPEAT, condition);
}

IrBuilder ir_open_loop(IrBuilder b, IrLoop *loop) {
    IrBuilder body = open_body(b, IR_LOOP, NULL);
    ir_last_statement(b)->loop = loop;
    return body;
}

IrBuilder ir_open_range(IrBuilder b, IrExpr *count, IrExpr **index) {
    IrBuilder scope = ir_open_block(b);
    *index = ir_temporary(scope, "index", ir_number(b, count->type, 0));
    IrBuilder body = ir_open_repeat(scope, ir_binary(b, IR_LESS, *index, count));
    ir_assign(ir_open_other(scope), *index, ir_binary_number(b, IR_ADD, *index, 1));
    return body;
}
