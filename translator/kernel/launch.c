#include "translator/kernel/launch.h"

IrExpr *thread_count(IrBuilder b, const IrKernel *kernel) {
    return ir_binary(b, IR_MULTIPLY, kernel->workers, kernel->lanes);
}

IrExpr *compute_units(IrBuilder b) {
    return ir_function(b, IR_BUILTIN, "ACCC_COMPUTE_UNITS", ir_type(IR_I64), (IrExpr *[IR_MAX_OPERANDS]){0});
}

IrExpr *per_compute_unit(IrBuilder b, int64_t count) {
    return ir_binary_number(b, IR_MULTIPLY, compute_units(b), count);
}

IrExpr *computed_at_launch(IrBuilder b, const IrKernel *kernel, const char *name, IrExpr *value) {
    if (value->kind == IR_CONSTANT)
        return value;
    IrExpr *variable = ir_variable(b, ir_new_variable(b, name, value->type, SOURCE_LAUNCHER));
    ir_assign(ir_within(b, kernel->setup), variable, value);
    return variable;
}

IrExpr *new_scratch(IrBuilder b, const char *name, const IrType *element, IrTeam owner, IrExpr *bytes) {
    IrVar *scratch = ir_new_variable(b, name, ir_pointer_type(b.module->arena, element), SOURCE_SCRATCH);
    scratch->owner = owner;
    scratch->definition = bytes;
    return ir_variable(b, scratch);
}
