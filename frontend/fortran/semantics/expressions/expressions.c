/* The entry to expressions, and the checks that their users share. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

/* A long chain of declarations is told by its end, which is the cause. */
enum { REASON_LIMIT = 160 };

Resolver sema_resolver(FScope *scope, FFault *fault) {
    return (Resolver){.scope = scope, .arena = scope->semantics->arena, .fault = fault};
}

void *sema_fail(Resolver *resolver, Location loc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *resolver->fault = (FFault){loc, arena_vformat(resolver->arena, format, arguments)};
    va_end(arguments);
    return NULL;
}

void *sema_unusable(Resolver *resolver, Location loc, const char *name, const char *why) {
    while (strlen(why) > REASON_LIMIT && strstr(why, ": "))
        why = strstr(why, ": ") + 2;
    return sema_fail(resolver, loc, "cannot use '%s': %s", name, why);
}

const char *sema_spelling(const FExpr *expression) {
    return expression->spelling ? expression->spelling : "...";
}

FExpr *sema_copy(Arena *arena, const FExpr *model) {
    FExpr *copy = ARENA_NEW(arena, FExpr);
    *copy = *model;
    return copy;
}

FExpr *sema_node(Resolver *resolver, FExprKind kind, const FExpr *model) {
    return sema_copy(resolver->arena, &(FExpr){.kind = kind, .loc = model->loc, .spelling = model->spelling});
}

FExpr *sema_integer_constant(const FScope *scope, int64_t number, Location loc) {
    Arena *arena = scope->semantics->arena;
    const FType *type = sema_default_type(scope, F_INTEGER);
    if (!sema_fits(number, type->kind))
        type = fortran_type(arena, F_INTEGER, sizeof number);
    FExpr *constant = sema_constant_new(arena, loc, type, sema_integer_value(arena, number));
    constant->spelling = arena_format(arena, "%lld", (long long)number);
    return constant;
}

static FExpr *resolve_parentheses(Resolver *resolver, const FExpr *expression) {
    FExpr *inner = sema_operand(resolver, expression->operands[0]);
    if (!inner)
        return NULL;
    if (sema_is_constant(inner))
        return sema_constant_new(resolver->arena, expression->loc, inner->type, inner->value);
    FExpr *result = sema_node(resolver, FX_PARENTHESES, expression);
    result->operands[0] = inner;
    result->type = inner->type;
    result->rank = inner->rank;
    return result;
}

static FExpr *resolve_by_kind(Resolver *resolver, const FExpr *expression) {
    switch (expression->kind) {
    case FX_LITERAL:
        return sema_literal(resolver, expression);
    case FX_COMPLEX:
        return sema_complex_literal(resolver, expression);
    case FX_NAME:
    case FX_COMPONENT:
    case FX_APPLY:
        return sema_designator(resolver, expression);
    case FX_RANGE:
        return sema_range(resolver, expression);
    case FX_UNARY:
    case FX_BINARY:
        return sema_operation(resolver, expression);
    case FX_PARENTHESES:
        return resolve_parentheses(resolver, expression);
    case FX_ARRAY:
        return sema_array_constructor(resolver, expression);
    case FX_ASTERISK:
        return sema_copy(resolver->arena, expression);
    default:
        return sema_fail(resolver, expression->loc, "expected an expression");
    }
}

FExpr *sema_resolve(Resolver *resolver, const FExpr *expression) {
    if (expression->type)
        return sema_copy(resolver->arena, expression);
    FSemantics *semantics = resolver->scope->semantics;
    FExpr *result = ++semantics->depth > DEPTH_LIMIT
                        ? sema_fail(resolver, expression->loc, "the expression is nested too deeply")
                        : resolve_by_kind(resolver, expression);
    semantics->depth--;
    if (result) {
        result->keyword = expression->keyword;
        result->spelling = expression->spelling;
    }
    return result;
}

bool sema_is_data(const FExpr *resolved) {
    return resolved->type && !(resolved->kind == FX_NAME && resolved->entity->kind == FE_PROCEDURE);
}

FExpr *sema_operand(Resolver *resolver, const FExpr *expression) {
    FExpr *operand = sema_resolve(resolver, expression);
    if (operand && !sema_is_data(operand))
        return sema_fail(resolver, expression->loc, "expected a value");
    return operand;
}

FExpr *sema_scalar_integer(Resolver *resolver, const FExpr *expression) {
    FExpr *operand = sema_operand(resolver, expression);
    if (operand && (operand->type->base != F_INTEGER || operand->rank))
        return sema_fail(resolver, expression->loc, "expected a scalar integer");
    return operand;
}

FExpr *sema_constant(Resolver *resolver, const FExpr *expression) {
    Resolver demanding = *resolver;
    demanding.needs_constant = true;
    FExpr *operand = sema_operand(&demanding, expression);
    if (operand && !sema_is_constant(operand))
        return sema_fail(resolver, expression->loc, "cannot evaluate '%s' as a constant", sema_spelling(expression));
    return operand;
}

bool sema_constant_integer(Resolver *resolver, const FExpr *expression, int64_t *number) {
    const FExpr *constant = sema_constant(resolver, expression);
    if (!constant || !sema_scalar_integer(resolver, constant))
        return false;
    *number = constant->value->integer;
    return true;
}

FExpr *resolve_expression(FScope *scope, const FExpr *expression, FFault *fault) {
    Resolver resolver = sema_resolver(scope, fault);
    return sema_resolve(&resolver, expression);
}
