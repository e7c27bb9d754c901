/* The types of operations. One that is not intrinsic for its operands is a call. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

static bool is_among(const char *symbol, const char *const symbols[]) {
    for (; *symbols; symbols++)
        if (strcmp(*symbols, symbol) == 0)
            return true;
    return false;
}

#define IS_AMONG(symbol, ...) is_among((symbol), (const char *const[]){__VA_ARGS__, NULL})

static bool both_are(FBaseType base, const FType *a, const FType *b) {
    return a->base == base && b->base == base;
}

/* NULL if the operator is not intrinsic for these types. A unary operator has its operand on both sides. */
static const FType *intrinsic_result(const Resolver *resolver, const char *symbol, const FType *a, const FType *b) {
    bool are_numeric = sema_is_numeric(a) && sema_is_numeric(b);
    if (are_numeric && IS_AMONG(symbol, "+", "-", "*", "/", "**"))
        return fortran_common_type(resolver->arena, a, b);
    if (both_are(F_LOGICAL, a, b) && IS_AMONG(symbol, ".not.", ".and.", ".or.", ".eqv.", ".neqv."))
        return a->kind < b->kind ? b : a;
    bool are_strings = both_are(F_CHARACTER, a, b);
    if (are_strings && strcmp(symbol, "//") == 0)
        return sema_character_type(resolver->arena,
                                   a->length < 0 || b->length < 0 ? LENGTH_UNKNOWN : a->length + b->length);
    bool are_ordered = are_strings || (are_numeric && a->base != F_COMPLEX && b->base != F_COMPLEX);
    if (((are_numeric || are_strings) && IS_AMONG(symbol, "==", "/=")) ||
        (are_ordered && IS_AMONG(symbol, "<", "<=", ">", ">=")))
        return sema_default_type(resolver->scope, F_LOGICAL);
    return NULL;
}

static FExpr *undefined_operation(Resolver *resolver, const FExpr *operation, FExprList operands) {
    const FExpr *left = operands.items[0], *right = operands.items[operands.count - 1];
    const char *types = sema_type_name(resolver->arena, left->type);
    if (operands.count > 1)
        types = arena_format(resolver->arena, "%s and %s", types, sema_type_name(resolver->arena, right->type));
    if (sema_elemental_rank(operands) < 0)
        types = arena_format(resolver->arena, "arrays of ranks %d and %d", left->rank, right->rank);
    return sema_fail(resolver, operation->loc, "operator %s is not defined for %s", operation->text, types);
}

FExpr *sema_operation(Resolver *resolver, const FExpr *operation) {
    FExpr *result = sema_copy(resolver->arena, operation);
    FExprList operands = {.items = result->operands, .count = operation->kind == FX_UNARY ? 1 : 2};
    for (int i = 0; i < operands.count; i++)
        if (!(operands.items[i] = sema_operand(resolver, operation->operands[i])))
            return NULL;
    const FType *left = operands.items[0]->type, *right = operands.items[operands.count - 1]->type;
    result->type = intrinsic_result(resolver, operation->text, left, right);
    result->rank = sema_elemental_rank(operands);
    if (!result->type || result->rank < 0) {
        const char *generic_name = arena_format(resolver->arena, "operator(%s)", operation->text);
        FExpr *call = sema_overloaded(resolver, operation, generic_name, operands);
        return call ? call : undefined_operation(resolver, operation, operands);
    }
    Folding folding = {resolver->arena, operation->text, result->type, operands};
    const FValue *value = sema_fold_elementwise(&folding, fold_operator);
    if (value)
        return sema_constant_new(resolver->arena, operation->loc, result->type, value);
    if (operation->kind == FX_UNARY && strcmp(operation->text, "+") == 0)
        return result->operands[0];
    return result;
}
