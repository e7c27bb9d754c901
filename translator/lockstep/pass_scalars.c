/* Settles how the scalars of the host and of the region reach each kernel. The launcher fetches those that are only
 * read, and hands over nothing wider than a long word. A kernel of one lane keeps shared scalars in variables. */
#include "translator/analysis/aliasing.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/lockstep/passes.h"

static void define_in_launcher(IrBuilder start, const IrBlock *user) {
    Usage usage = usage_of_block(start.module->arena, user);
    LIST_FOR (variable, usage.variables) {
        if (variable->source == SOURCE_DEFINITION) {
            variable->source = SOURCE_LAUNCHER;
            ir_assign(start, ir_variable(start, variable), variable->definition);
        }
    }
}

static void hand_over_number(IrBuilder start, IrExpr *copy, IrExpr *original, const void *kernel) {
    if (copy->type->is_complex) {
        hand_over_number(start, ir_real_part(start, copy), ir_real_part(start, original), kernel);
        hand_over_number(start, ir_imaginary_part(start, copy), ir_imaginary_part(start, original), kernel);
        return;
    }
    IrExpr *value = original->type->kind == IR_F80 ? ir_convert(start, ir_type(IR_F64), original) : original;
    ir_assign(start, copy, computed_at_launch(start, kernel, "part", value));
}

static IrExpr *replace_by_copy(IrBuilder start, const IrFunction *kernel, IrVar *variable) {
    IrExpr *copy = ir_local(start, variable->name, variable->type);
    ir_rename_in_block(ir_within(start, kernel->body), variable, copy->variable);
    return copy;
}

static bool may_be_kept(const IrVar *variable, unsigned uses) {
    return variable->home && ir_is_scalar(variable->type) && !is_reachable(variable) && !(uses & USE_ADDRESS);
}

static void pass_to_kernel(const Translation *translation, IrFunction *function) {
    IrKernel *kernel = function->kernel;
    IrBuilder b = builder_for_body(translation, function), start = ir_detached(b), end = ir_detached(b);
    Usage usage = usage_of_block(translation->arena, function->body);
    LIST_FOR (variable, usage.variables) {
        IrExpr *original = ir_variable(b, variable);
        unsigned uses = uses_of(&usage, variable);
        bool is_wide = variable->type->kind == IR_F80 || !ir_is_scalar(variable->type);
        if (variable->source != SOURCE_ASSIGNED && is_wide) {
            ir_for_each_leaf(start, replace_by_copy(start, function, variable), original, NULL, hand_over_number,
                             kernel);
        } else if (kernel->is_one_gang && usage.has_loop && (uses & USE_WRITE) && may_be_kept(variable, uses)) {
            IrExpr *copy = replace_by_copy(start, function, variable);
            ir_assign(start, copy, original);
            ir_assign(end, original, copy);
        }
    }
    ir_prepend(b, start.block);
    ir_append_all(b, end.block);
    kernel->workers = kernel->lanes = ir_i32(b, 1);
    kernel->wanted_gangs = ir_i64(b, 1);
}

void pass_scalars(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        IrBuilder b = builder_for(translation, region->body, region->loc), start = ir_detached(b);
        IrStmtList launches = ir_find_all(translation->arena, region->body, IR_LAUNCH);
        define_in_launcher(start, region->body);
        LIST_FOR (launch, launches) {
            define_in_launcher(start, launch->callee->kernel->setup);
            define_in_launcher(start, launch->callee->body);
            pass_to_kernel(translation, launch->callee);
        }
        ir_prepend(b, start.block);
    }
}
