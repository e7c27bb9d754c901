#include "translator/lower/lowering.h"

IrExpr *convert_value(Lowering *l, IrExpr *value, const IrType *type) {
    IrBuilder b = l->b;
    if (!value)
        lower_error(l, b.loc, "a void value is used");
    const IrType *from = value->type;
    if (ir_same_type(from, type))
        return value;
    bool mixes_pointer_and_float = (from->kind == IR_POINTER && !ir_is_integer(type) && type->kind != IR_POINTER) ||
                                   (type->kind == IR_POINTER && !ir_is_integer(from) && from->kind != IR_POINTER);
    if ((!ir_is_scalar(from) && !from->is_complex) || (!ir_is_scalar(type) && !type->is_complex) ||
        mixes_pointer_and_float)
        lower_error(l, b.loc, "incompatible types");
    if (type->is_complex)
        return ir_make_complex(b, ir_convert(b, type->base, ir_real_part(b, value)),
                               ir_convert(b, type->base, ir_imaginary_part(b, value)));
    if (from->is_complex)
        value = type->kind == IR_BOOL ? ir_truth(b, value) : ir_real_part(b, value);
    return ir_convert(b, type, value);
}

IrExpr *lower_value_as(Lowering *l, const Node *node, const IrType *type) {
    return convert_value(l, lower_value(l, node), type);
}

IrExpr *lower_condition(Lowering *l, const Node *node) {
    IrExpr *value = lower_value(l, node);
    if (!value || (!ir_is_scalar(value->type) && !value->type->is_complex))
        lower_error(l, node->loc, "a condition must be a number or a pointer");
    return ir_truth(l->b, value);
}

/* An operand that is evaluated only under a condition: its statements wait in a block of their own. */
typedef struct Branch {
    IrBuilder code;
    IrExpr *value;
} Branch;

/* With no type, it is lowered as a condition. */
static Branch lower_branch(Lowering *l, const Node *node, const IrType *type) {
    IrBuilder outer = l->b;
    l->b = ir_detached(outer);
    IrExpr *value = NULL;
    if (!type)
        value = lower_condition(l, node);
    else if (type->kind == IR_VOID)
        lower_effects(l, node);
    else
        value = lower_value_as(l, node, type);
    Branch branch = {l->b, value};
    l->b = outer;
    return branch;
}

static Branch pure_branch(Lowering *l, IrExpr *value) {
    return (Branch){ir_detached(l->b), value};
}

static bool is_pure(Branch branch) {
    return !branch.code.block->statements.count && !branch.code.block->variables.count;
}

static IrExpr *choose(Lowering *l, IrExpr *condition, Branch if_true, Branch if_false) {
    if (if_true.value && is_pure(if_true) && is_pure(if_false))
        return ir_select(l->b, condition, if_true.value, if_false.value);
    IrExpr *result = if_true.value ? ir_local(l->b, "choice", if_true.value->type) : NULL;
    if (result) {
        ir_assign(if_true.code, result, if_true.value);
        ir_assign(if_false.code, result, if_false.value);
    }
    IrStmt *choice = ir_emit(l->b, IR_IF);
    choice->value = condition;
    choice->body = if_true.code.block;
    choice->other = if_false.code.block;
    return result;
}

static IrExpr *lower_logical(Lowering *l, const Node *node) {
    bool is_and = node->kind == NODE_AND;
    IrExpr *left = lower_condition(l, node->kids[0]);
    if (left->kind == IR_CONSTANT)
        return ir_is_constant(left, is_and) ? lower_condition(l, node->kids[1]) : left;
    Branch right = lower_branch(l, node->kids[1], NULL);
    if (is_pure(right))
        return ir_binary(l->b, is_and ? IR_AND : IR_OR, left, right.value);
    Branch decided = pure_branch(l, ir_i32(l->b, !is_and));
    return is_and ? choose(l, left, right, decided) : choose(l, left, decided, right);
}

static IrExpr *lower_conditional(Lowering *l, const Node *node) {
    const IrType *type = lower_type(l, type_decayed(l->arena, node->type));
    if (!node->kids[1]) {
        IrExpr *first = ir_snapshot(l->b, "first", lower_typed(l, node->kids[0]).value);
        Branch if_true = pure_branch(l, convert_value(l, first, type));
        return choose(l, ir_truth(l->b, first), if_true, lower_branch(l, node->kids[2], type));
    }
    IrExpr *condition = lower_condition(l, node->kids[0]);
    if (condition->kind == IR_CONSTANT)
        return lower_value(l, node->kids[condition->integer ? 1 : 2]);
    Branch if_true = lower_branch(l, node->kids[1], type);
    return choose(l, condition, if_true, lower_branch(l, node->kids[2], type));
}

static IrExpr *lower_store(Lowering *l, const Node *node, bool needs_value) {
    const Node *target = node->kids[0];
    TypedValue operand = {ir_i32(l->b, 1), type_basic(BASIC_INT)};
    if (node->kid_count == 2)
        operand = lower_typed(l, node->kids[1]);
    Place place = lower_place(l, target);
    const IrType *type = lower_type(l, target->type);
    bool gives_old_value = node->kind == NODE_POST_INCREMENT || node->kind == NODE_POST_DECREMENT;
    IrExpr *value = operand.value, *old = NULL;
    if (node->kind != NODE_ASSIGN) {
        old = convert_value(l, load_place(l, place), type);
        if (needs_value && gives_old_value)
            old = ir_temporary(l->b, "old", old);
        TypedValue left = {old, type_decayed(l->arena, target->type)};
        if (place.bits && place.bits->bit_width < 32)
            left = (TypedValue){ir_convert(l->b, ir_type(IR_I32), old), type_basic(BASIC_INT)};
        value = apply_operator(l, node_applied_operator(node->kind), left, operand);
    }
    value = convert_value(l, value, type);
    if (needs_value && !gives_old_value)
        value = ir_snapshot(l->b, "stored", value);
    store_place(l, place, value);
    if (!needs_value || gives_old_value)
        return old;
    return place.bits ? ir_temporary(l->b, "stored", load_place(l, place)) : value;
}

static IrExpr *lower_unary(Lowering *l, const Node *node) {
    const IrType *type = lower_type(l, node->type);
    IrExpr *operand = lower_value_as(l, node->kids[0], type);
    IrBuilder b = l->b;
    if (!type->is_complex)
        return ir_unary(b, node->kind == NODE_NEGATE ? IR_NEGATE : IR_COMPLEMENT, operand);
    IrExpr *real = ir_real_part(b, operand);
    return ir_make_complex(b, node->kind == NODE_NEGATE ? ir_unary(b, IR_NEGATE, real) : real,
                           ir_unary(b, IR_NEGATE, ir_imaginary_part(b, operand)));
}

static IrExpr *lower_statement_expression(Lowering *l, const Node *node) {
    const Node *block = node->kids[0];
    if (node->type->kind == TYPE_VOID || !block->kid_count ||
        block->kids[block->kid_count - 1]->kind != NODE_EXPRESSION_STATEMENT) {
        lower_statement(l, block);
        return NULL;
    }
    IrExpr *result = ir_local(l->b, "result", lower_type(l, type_decayed(l->arena, node->type)));
    IrBuilder outer = l->b;
    l->b = ir_open_block(outer);
    for (int i = 0; i < block->kid_count - 1; i++)
        lower_statement(l, block->kids[i]);
    IrExpr *value = lower_value_as(l, block->kids[block->kid_count - 1]->kids[0], result->type);
    ir_assign(l->b, result, value);
    l->b = outer;
    return result;
}

static IrExpr *lower_real(Lowering *l, const Node *node) {
    const IrType *type = lower_type(l, node->type);
    if (type->is_complex)
        return ir_make_complex(l->b, ir_number(l->b, type->base, 0), ir_real(l->b, type->base, node->real));
    return ir_real(l->b, type, node->real);
}

static IrExpr *lower_sizeof(Lowering *l, const Node *node) {
    IrExpr *count = lower_element_count(l, node->operand_type);
    return ir_binary_number(l->b, IR_MULTIPLY, count, lower_type(l, node->operand_type)->size);
}

static IrExpr *lower_read(Lowering *l, const Node *node) {
    IrExpr *constant = node->kind == NODE_VAR ? constant_value_of(l, node->symbol) : NULL;
    if (constant)
        return constant;
    if (node->type->kind == TYPE_ARRAY)
        return decay_array(l, lower_object(l, node), node->type);
    return load_place(l, lower_place(l, node));
}

static IrExpr *lower_unconverted(Lowering *l, const Node *node) {
    switch (node->kind) {
    case NODE_INTEGER:
        return ir_integer(l->b, lower_type(l, node->type), (int64_t)node->integer);
    case NODE_REAL:
        return lower_real(l, node);
    case NODE_STRING:
    case NODE_VAR:
    case NODE_SUBSCRIPT:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_COMPOUND_LITERAL:
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return lower_read(l, node);
    case NODE_ADDRESS:
        return ir_address(l->b, lower_object(l, node->kids[0]));
    case NODE_CALL:
        return lower_call(l, node);
    case NODE_CAST:
        if (node->type->kind != TYPE_VOID)
            return lower_value(l, node->kids[0]);
        lower_effects(l, node->kids[0]);
        return NULL;
    case NODE_SIZEOF:
        return lower_sizeof(l, node);
    case NODE_NEGATE:
    case NODE_COMPLEMENT:
        return lower_unary(l, node);
    case NODE_NOT:
        return ir_unary(l->b, IR_NOT, lower_condition(l, node->kids[0]));
    case NODE_AND:
    case NODE_OR:
        return lower_logical(l, node);
    case NODE_COMMA:
        lower_effects(l, node->kids[0]);
        return lower_value(l, node->kids[1]);
    case NODE_CONDITIONAL:
        return lower_conditional(l, node);
    case NODE_STATEMENT_EXPRESSION:
        return lower_statement_expression(l, node);
    default:
        break;
    }
    if (node_stores(node->kind))
        return lower_store(l, node, true);
    if (node->kind < NODE_ADD || node->kind > NODE_GREATER_EQUAL)
        lower_error(l, node->loc, "%s", node->kind == NODE_OPAQUE ? node->text : "an expression is expected here");
    TypedValue left = lower_typed(l, node->kids[0]);
    return apply_operator(l, node->kind, left, lower_typed(l, node->kids[1]));
}

IrExpr *lower_value(Lowering *l, const Node *node) {
    IrExpr *value = lower_unconverted(l, node);
    if (node->type->kind == TYPE_VOID)
        return NULL;
    return convert_value(l, value, lower_type(l, type_decayed(l->arena, node->type)));
}

void lower_effects(Lowering *l, const Node *node) {
    if (node_stores(node->kind)) {
        lower_store(l, node, false);
    } else if (node->kind == NODE_COMMA) {
        lower_effects(l, node->kids[0]);
        lower_effects(l, node->kids[1]);
    } else {
        lower_unconverted(l, node);
    }
}
