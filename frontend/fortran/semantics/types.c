/* Intrinsic types and their kinds, as gfortran has them on 64-bit hosts. */
#include "frontend/fortran/semantics/expressions/resolver.h"

#include <string.h>

const FType *fortran_type(Arena *arena, FBaseType base, int kind) {
    FType *type = ARENA_NEW(arena, FType);
    *type = (FType){.base = base, .kind = kind, .length = base == F_CHARACTER};
    return type;
}

const FType *sema_character_type(Arena *arena, int64_t length) {
    FType *type = ARENA_NEW(arena, FType);
    *type = (FType){.base = F_CHARACTER, .kind = 1, .length = length > F_MAX_LENGTH ? LENGTH_UNKNOWN : length};
    return type;
}

const FType *fortran_common_type(Arena *arena, const FType *a, const FType *b) {
    const FType *higher = b->base > a->base ? b : a;
    const FType *lower = higher == a ? b : a;
    if (lower->kind <= higher->kind || (lower->base == F_INTEGER && higher->base != F_INTEGER))
        return higher;
    return fortran_type(arena, higher->base, lower->kind);
}

bool sema_is_numeric(const FType *type) {
    return type->base == F_INTEGER || type->base == F_REAL || type->base == F_COMPLEX;
}

bool sema_can_assign(const FType *target, const FType *source) {
    if (sema_is_numeric(target))
        return sema_is_numeric(source);
    return target->derived ? sema_same_type(target->derived, source->derived) : target->base == source->base;
}

static bool is_floating(FBaseType base) {
    return base == F_REAL || base == F_COMPLEX;
}

bool sema_is_valid_kind(FBaseType base, int64_t kind) {
    if (base == F_CHARACTER)
        return kind == 1;
    return kind == 4 || kind == 8 || kind == 16 || (is_floating(base) ? kind == 10 : kind == 1 || kind == 2);
}

/* Applies -freal-4-real-8 and its like. */
static const FType *promoted_type(const FScope *scope, FBaseType base, int kind) {
    const FortranOptions *options = scope->semantics->options;
    int promoted = kind == 4 ? options->real_4_kind : kind == 8 ? options->real_8_kind : 0;
    return fortran_type(scope->semantics->arena, base, is_floating(base) && promoted ? promoted : kind);
}

const FType *sema_default_type(const FScope *scope, FBaseType base) {
    const FortranOptions *options = scope->semantics->options;
    if (base == F_CHARACTER)
        return sema_character_type(scope->semantics->arena, 1);
    return promoted_type(scope, base, is_floating(base) ? options->real_kind : options->integer_kind);
}

const FType *sema_double_type(const FScope *scope, FBaseType base) {
    return promoted_type(scope, base, scope->semantics->options->double_kind);
}

const char *sema_type_name(Arena *arena, const FType *type) {
    static const char *const names[] = {
        [F_INTEGER] = "integer",     [F_REAL] = "real",    [F_COMPLEX] = "complex",  [F_LOGICAL] = "logical",
        [F_CHARACTER] = "character", [F_DERIVED] = "type", [F_POLYMORPHIC] = "class"};
    if (type->base == F_DERIVED || type->base == F_POLYMORPHIC)
        return arena_format(arena, "%s(%s)", names[type->base], type->derived ? type->derived->name : "*");
    return type->base == F_CHARACTER ? names[type->base] : arena_format(arena, "%s(%d)", names[type->base], type->kind);
}

static const FType *derived_type_of(Resolver *resolver, const FTypeSpec *spec, Location loc) {
    FType *type = ARENA_NEW(resolver->arena, FType);
    type->base = F_POLYMORPHIC;
    if (strcmp(spec->name, "*") == 0)
        return type;
    type->base = spec->base;
    type->derived = sema_find_kind(resolver->scope, spec->name, FE_TYPE);
    if (type->derived && type->derived->kind == FE_TYPE)
        return type;
    const FEntity *other = sema_find(resolver->scope, spec->name);
    const char *why = other ? other->fault : sema_missing_module(resolver->scope);
    return sema_fail(resolver, loc, "type '%s' is not known%s%s", spec->name, why ? ": " : "", why ? why : "");
}

static const FType *character_type_of(const Resolver *outer, const FExpr *length) {
    Resolver resolver = sema_resolver(outer->scope, &(FFault){0});
    int64_t count = 1;
    if (length && !sema_constant_integer(&resolver, length, &count))
        return sema_character_type(resolver.arena, LENGTH_UNKNOWN);
    return sema_character_type(resolver.arena, count < 0 ? 0 : count);
}

const FType *sema_type_of(FScope *scope, const FTypeSpec *spec, Location loc, FFault *fault) {
    Resolver resolver = sema_resolver(scope, fault);
    if (spec->base == F_DERIVED || spec->base == F_POLYMORPHIC)
        return derived_type_of(&resolver, spec, loc);
    int64_t kind = 0;
    if (spec->kind && !sema_constant_integer(&resolver, spec->kind, &kind))
        return NULL;
    if (spec->kind && !sema_is_valid_kind(spec->base, kind))
        return sema_fail(&resolver, spec->kind->loc, "kind %lld is not supported for this type", (long long)kind);
    if (spec->base == F_CHARACTER)
        return character_type_of(&resolver, spec->length);
    if (spec->kind)
        return promoted_type(scope, spec->base, (int)kind);
    return spec->is_double ? sema_double_type(scope, spec->base) : sema_default_type(scope, spec->base);
}
