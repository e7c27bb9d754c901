/* Under -ffast-math, a division by a square root becomes a product with the device's reciprocal root, which takes a
 * third of the operations and has no branch.
 *     a / sqrt(x)   =>   a * rsqrt(x) */
#include "translator/ir/walk.h"
#include "translator/optimize/overheads/passes.h"

#include <string.h>

typedef struct Rewriter {
    Translation *translation;
    IrBuilder b;
} Rewriter;

static IrExpr *rewritten(const Rewriter *rewriter, IrExpr *value) {
    IrBuilder b = rewriter->b;
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    bool has_changed = false;
    for (int i = 0; i < value->operand_count; i++) {
        operands[i] = rewritten(rewriter, value->operands[i]);
        has_changed |= operands[i] != value->operands[i];
    }
    const IrExpr *root = value->kind == IR_DIVIDE && value->type->kind == IR_F64 ? operands[1] : NULL;
    if (!root || root->kind != IR_MATH || strcmp(root->name, "sqrt") != 0)
        return has_changed ? ir_rebuild(b, value, operands) : value;
    report_info(rewriter->translation, b.loc, "a division by a square root becomes a reciprocal root");
    return ir_binary(b, IR_MULTIPLY, operands[0],
                     ir_function(b, IR_BUILTIN, "accc_reciprocal_root", value->type, root->operands));
}

static void rewrite_assignment(IrStmt *statement, void *state) {
    Rewriter *rewriter = state;
    rewriter->b.loc = statement->loc;
    if (statement->kind == IR_ASSIGN || (statement->kind == IR_RETURN && statement->value))
        statement->value = rewritten(rewriter, statement->value);
}

void use_reciprocal_roots(Translation *translation) {
    if (!translation->options->fast_math || !translation->target->has_reciprocal_root)
        return;
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions)
        ir_walk(function->body, rewrite_assignment, &(Rewriter){translation, builder_for_body(translation, function)});
}
