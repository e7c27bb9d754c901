/* Replaces every variable that is not private by its place in local, scratch or device memory.
 *     double t[n]; t[i] = 0;   =>   scratch_of_this_thread[i] = 0; */
#include "translator/ir/walk.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

typedef struct Mover {
    IrBuilder b;
    IrKernel *kernel;
    IrVarList locals;
} Mover;

static IrExpr *laid_out(Mover *mover, const IrType *type, const IrVar *variable) {
    IrBuilder b = mover->b;
    int64_t alignment = variable->alignment > type->alignment ? variable->alignment : type->alignment;
    int64_t start = b.module->target->local_memory_start;
    int64_t address = (start + mover->kernel->local_bytes + alignment - 1) / alignment * alignment;
    mover->kernel->local_bytes = address + type->size - start;
    const IrType *bytes = ir_pointer_type(b.module->arena, ir_type(IR_U8));
    IrExpr *at =
        ir_function(b, IR_BUILTIN, "ACCC_LOCAL_MEMORY", bytes, (IrExpr *[IR_MAX_OPERANDS]){ir_i64(b, address)});
    return ir_dereference(b, ir_convert(b, ir_pointer_type(b.module->arena, type), at));
}

static IrExpr *declared(Mover *mover, const IrType *type, const IrVar *variable) {
    IrVar *storage = ir_new_variable(mover->b, variable->name, type, SOURCE_ASSIGNED);
    storage->space = SPACE_LOCAL;
    storage->alignment = variable->alignment;
    LIST_PUSH(mover->b.module->arena, mover->locals, storage);
    return ir_variable(mover->b, storage);
}

static IrExpr *local_home(Mover *mover, const IrVar *variable) {
    IrBuilder b = mover->b;
    bool is_per_worker = variable->owner == TEAM_WORKER;
    const IrType *type = ir_array_type(b.module->arena, variable->type, is_per_worker ? mover->kernel->max_workers : 1);
    IrExpr *storage = (b.module->target->local_memory_start ? laid_out : declared)(mover, type, variable);
    return ir_element(b, storage, is_per_worker ? ir_variable(b, mover->kernel->worker) : ir_i32(b, 0));
}

static IrExpr *scratch_home(IrBuilder b, const IrVar *variable) {
    IrExpr *bytes =
        ir_binary_number(b, IR_MULTIPLY, variable->length ? variable->length : ir_i64(b, 1), variable->type->size);
    if (variable->alignment)
        bytes = ir_binary_number(b, IR_BIT_AND, ir_binary_number(b, IR_ADD, bytes, variable->alignment - 1),
                                 -variable->alignment);
    return ir_dereference(b, new_scratch(b, variable->name, variable->type, variable->owner, bytes));
}

static void move_out_of(Mover *mover, IrBlock *block) {
    if (!block)
        return;
    int kept = 0;
    LIST_FOR (variable, block->variables) {
        if (variable->space == SPACE_PRIVATE)
            block->variables.items[kept++] = variable;
        else
            variable->home =
                variable->space == SPACE_LOCAL ? local_home(mover, variable) : scratch_home(mover->b, variable);
    }
    block->variables.count = kept;
}

static void move_out_of_statement(IrStmt *statement, void *mover) {
    move_out_of(mover, statement->body);
    move_out_of(mover, statement->other);
}

static IrExpr *home_of(IrBuilder b, IrVar *variable, void *unused) {
    (void)unused;
    return variable->home ? ir_convert(b, variable->type, variable->home) : NULL;
}

void move_variables(Translation *translation) {
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions) {
        Mover mover = {builder_for_body(translation, function), function->kernel, {0}};
        move_out_of(&mover, function->body);
        ir_walk(function->body, move_out_of_statement, &mover);
        ir_replace_in_block(mover.b, home_of, NULL);
        /* OpenCL allows local variables only in a kernel's outermost block. */
        LIST_FOR (local, mover.locals)
            ir_declare(mover.b, local);
    }
}
