/* Terms, the variables that hold them, and their form in an MnKernel. */
#include "backends/mncore/flatten/flattener.h"

/* A formula in the counters costs less to work out again than to keep. */
enum { LARGEST_FORMULA = 24 };

const IrType *term_type(const IrType *type) {
    return type->kind == IR_POINTER ? ir_type(IR_U64) : type->kind == IR_F80 ? ir_type(IR_F64) : type;
}

Leaf *leaf_of(const IrExpr *term) {
    return term->kind == IR_VARIABLE ? (Leaf *)term->variable : NULL;
}

IrExpr *new_leaf(Flattener *f, MnExprKind kind, int number, const IrType *type) {
    Leaf *leaf = ARENA_NEW(f->arena, Leaf);
    *leaf = (Leaf){.variable.type = type, .kind = kind, .number = number};
    return ir_variable(f->b, &leaf->variable);
}

IrExpr *new_variable(Flattener *f, const IrType *type) {
    LIST_PUSH(f->arena, f->kernel->variables, type->kind);
    return new_leaf(f, MN_VARIABLE, f->kernel->variables.count - 1, type);
}

MnStmt *emit(Flattener *f, MnStmtKind kind) {
    MnStmt *statement = ARENA_NEW(f->arena, MnStmt);
    *statement = (MnStmt){.kind = kind, .line = f->b.loc.line};
    LIST_PUSH(f->arena, *f->out, statement);
    return statement;
}

MnStmt *emit_assignment(Flattener *f, IrExpr *variable, IrExpr *value) {
    MnStmt *assignment = emit(f, MN_ASSIGN);
    assignment->variable = leaf_of(variable)->number;
    assignment->value = export_term(f, ir_convert(f->b, variable->type, value));
    return assignment;
}

IrExpr *copy_of(Flattener *f, IrExpr *term) {
    IrExpr *variable = new_variable(f, term->type);
    emit_assignment(f, variable, term);
    leaf_of(variable)->definition = term;
    return variable;
}

static bool is_formula(const IrExpr *term, int *room) {
    const Leaf *leaf = leaf_of(term);
    if (--*room < 0 || !ir_is_integer(term->type) || term->kind == IR_DEREFERENCE || term->kind == IR_BUILTIN ||
        (leaf && leaf->kind == MN_VARIABLE))
        return false;
    for (int i = 0; i < term->operand_count; i++)
        if (!is_formula(term->operands[i], room))
            return false;
    return true;
}

static bool is_test(const IrExpr *term) {
    return term->kind == IR_NOT || term->kind >= IR_EQUAL;
}

static bool is_widened_bool(const IrExpr *term) {
    return term->kind == IR_CONVERT && term->operands[0]->type->kind == IR_BOOL;
}

IrExpr *hold(Flattener *f, IrExpr *term) {
    if (term->operand_count == 0 || (is_widened_bool(term) && leaf_of(term->operands[0])) ||
        is_formula(term, &(int){LARGEST_FORMULA}))
        return term;
    if (is_test(term))
        return ir_convert(f->b, term->type, copy_of(f, ir_convert(f->b, ir_type(IR_BOOL), term)));
    return copy_of(f, term);
}

/* Comparing reals would take 0 for -0. */
bool is_same_term(const IrExpr *a, const IrExpr *b) {
    return a == b || (a && b && !ir_is_float(a->type) && ir_same_expression(a, b));
}

bool mentions_counter(const IrExpr *term, int first, int end) {
    const Leaf *leaf = leaf_of(term);
    for (int i = 0; i < term->operand_count; i++)
        if (mentions_counter(term->operands[i], first, end))
            return true;
    return leaf && leaf->kind == MN_COUNTER && leaf->number >= first && leaf->number < end;
}

static MnExpr *new_expression(Flattener *f, MnExpr members) {
    MnExpr *expression = ARENA_NEW(f->arena, MnExpr);
    *expression = members;
    while (expression->operand_count < IR_MAX_OPERANDS && expression->operands[expression->operand_count])
        expression->operand_count++;
    return expression;
}

static MnExpr *operation(Flattener *f, IrExprKind kind, IrTypeKind type, MnExpr *left, MnExpr *right) {
    return new_expression(f,
                          (MnExpr){.kind = MN_OPERATION, .type = type, .operation = kind, .operands = {left, right}});
}

static MnExpr *converted(Flattener *f, IrTypeKind type, MnExpr *value) {
    return value->type == type ? value : operation(f, IR_CONVERT, type, value, NULL);
}

static MnExpr *export_test(Flattener *f, const IrExpr *test) {
    IrExpr *left = test->operands[0], *right = test->operands[1];
    if (test->kind == IR_NOT || test->kind >= IR_AND)
        return operation(f, test->kind, IR_BOOL, export_condition(f, left), export_condition(f, right));
    if (test->kind == IR_NOT_EQUAL && ir_is_constant(right, 0) && (is_test(left) || is_widened_bool(left)))
        return export_condition(f, left);
    return operation(f, test->kind, IR_BOOL, export_term(f, left), export_term(f, right));
}

MnExpr *export_condition(Flattener *f, IrExpr *term) {
    if (!term)
        return NULL;
    if (is_test(term))
        return export_test(f, term);
    return export_term(f, is_widened_bool(term) ? term->operands[0] : ir_convert(f->b, ir_type(IR_BOOL), term));
}

static MnExpr *export_load(Flattener *f, const IrExpr *load) {
    const MemoryAccess *access = map_get(&f->loads, load);
    MnExpr *address = export_term(f, load->operands[0]);
    return new_expression(
        f, (MnExpr){.kind = MN_LOAD, .type = access->type->kind, .operands = {address}, .name = access->name});
}

static MnExpr *export_operation(Flattener *f, const IrExpr *term) {
    bool is_function = term->kind == IR_MATH || term->kind == IR_BUILTIN;
    MnExpr members = {.kind = MN_OPERATION,
                      .type = term->type->kind,
                      .operation = is_function ? IR_MATH : term->kind,
                      .function = is_function ? term->name : NULL};
    for (int i = 0; i < term->operand_count; i++)
        members.operands[i] =
            (term->kind == IR_SELECT && i == 0 ? export_condition : export_term)(f, term->operands[i]);
    return new_expression(f, members);
}

static MnExpr *export_afresh(Flattener *f, const IrExpr *term) {
    IrTypeKind type = term->type->kind;
    switch (term->kind) {
    case IR_CONSTANT:
        return new_expression(f, (MnExpr){.kind = MN_CONSTANT,
                                          .type = type,
                                          .constant = ir_is_float(term->type)
                                                          ? mn_cell_of_real(type, (double)term->real)
                                                          : mn_cell_of_integer(type, (uint64_t)term->integer)});
    case IR_VARIABLE:
        return new_expression(f, (MnExpr){.kind = leaf_of(term)->kind, .type = type, .number = leaf_of(term)->number});
    case IR_DEREFERENCE:
        return export_load(f, term);
    case IR_CONVERT:
        return type == IR_BOOL ? export_condition(f, term->operands[0]) : export_term(f, term->operands[0]);
    default:
        return is_test(term) ? export_test(f, term) : export_operation(f, term);
    }
}

MnExpr *export_term(Flattener *f, IrExpr *term) {
    MnExpr *expression = map_get(&f->exported, term);
    if (!expression) {
        expression = converted(f, term->type->kind, export_afresh(f, term));
        map_put(f->arena, &f->exported, term, expression);
    }
    return expression;
}
