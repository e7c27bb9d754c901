/* Literal constants. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int boz_radix(const char *text) {
    return text[0] == 'b' ? 2 : text[0] == 'o' ? 8 : text[0] == 'z' ? 16 : 0;
}

bool sema_is_boz(const FExpr *resolved) {
    return resolved->kind == FX_CONSTANT && resolved->text;
}

/* It keeps its text, since its use decides its type. */
static FExpr *boz_literal(Resolver *resolver, const FExpr *literal) {
    errno = 0;
    uint64_t bits = strtoull(literal->text + 1, NULL, boz_radix(literal->text));
    if (errno)
        return sema_fail(resolver, literal->loc, "the constant has more than 64 bits");
    FExpr *constant = sema_integer_constant(resolver->scope, (int64_t)bits, literal->loc);
    constant->text = literal->text;
    return constant;
}

/* Each kind is read directly, since rounding twice can give another number. */
static const FValue *real_value(Arena *arena, const char *text, int kind) {
    char *digits = arena_strdup(arena, text);
    char *exponent = strpbrk(digits, "dq");
    if (exponent)
        *exponent = 'e';
    long double number = kind == 4 ? strtof(digits, NULL) : kind == 8 ? strtod(digits, NULL) : strtold(digits, NULL);
    return sema_real_value(arena, kind, number);
}

static const FValue *integer_value(Arena *arena, const char *text) {
    errno = 0;
    int64_t number = strtoll(text, NULL, 10);
    return errno ? NULL : sema_integer_value(arena, number);
}

static const FType *literal_type(Resolver *resolver, const FExpr *literal) {
    const FType *type = sema_type_of(resolver->scope, &literal->type_spec, literal->loc, resolver->fault);
    return type && type->base == F_CHARACTER ? sema_character_type(resolver->arena, literal->text_length) : type;
}

FExpr *sema_literal(Resolver *resolver, const FExpr *literal) {
    if (literal->type_spec.base != F_CHARACTER && boz_radix(literal->text))
        return boz_literal(resolver, literal);
    const FType *type = literal_type(resolver, literal);
    if (!type)
        return NULL;
    const FValue *value;
    if (type->base == F_CHARACTER)
        value =
            type->length < 0 ? NULL : sema_character_value(resolver->arena, literal->text, type->length, type->length);
    else if (type->base == F_LOGICAL)
        value = sema_integer_value(resolver->arena, literal->text[0] == 't');
    else if (type->base == F_REAL)
        value = real_value(resolver->arena, literal->text, type->kind);
    else
        value = integer_value(resolver->arena, literal->text);
    if (!value)
        return sema_fail(resolver, literal->loc, "the constant is too large");
    return sema_constant_new(resolver->arena, literal->loc, type, value);
}

FExpr *sema_complex_literal(Resolver *resolver, const FExpr *literal) {
    FExprList parts = sema_empty_slots(resolver->arena, 2);
    for (int i = 0; i < parts.count; i++) {
        parts.items[i] = sema_constant(resolver, literal->operands[i]);
        if (!parts.items[i])
            return NULL;
    }
    return sema_intrinsic_call(resolver, literal, "complex", parts);
}
