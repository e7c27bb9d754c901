/* Making and converting constants. */
#include "frontend/fortran/semantics/folding/values.h"

#include "frontend/fortran/semantics/expressions/resolver.h"

#include <assert.h>
#include <math.h>
#include <string.h>

FExpr *sema_constant_new(Arena *arena, Location loc, const FType *type, const FValue *value) {
    return sema_copy(
        arena, &(FExpr){.kind = FX_CONSTANT, .loc = loc, .type = type, .rank = value->extents.count, .value = value});
}

int64_t sema_wrap(uint64_t bits, int kind) {
    int spare = kind >= 8 ? 0 : 64 - 8 * kind;
    return (int64_t)(bits << spare) >> spare;
}

bool sema_fits(int64_t number, int kind) {
    return sema_wrap(number, kind) == number;
}

const FValue *sema_integer_value(Arena *arena, int64_t number) {
    FValue *value = ARENA_NEW(arena, FValue);
    value->integer = number;
    return value;
}

const FValue *sema_integer_result(const Folding *folding, int64_t number) {
    return sema_fits(number, folding->type->kind) ? sema_integer_value(folding->arena, number) : NULL;
}

static long double rounded(int kind, long double number) {
    return kind == 4 ? (float)number : kind == 8 ? (double)number : number;
}

const FValue *sema_real_value(Arena *arena, int kind, long double number) {
    return sema_complex_value(arena, kind, number);
}

const FValue *sema_complex_value(Arena *arena, int kind, long double _Complex number) {
    FValue *value = ARENA_NEW(arena, FValue);
    value->real = rounded(kind, __real__ number);
    value->imaginary = rounded(kind, __imag__ number);
    return value;
}

long double _Complex sema_as_complex(const FValue *value) {
    return __builtin_complex(value->real, value->imaginary);
}

const FValue *sema_character_value(Arena *arena, const char *bytes, int64_t byte_count, int64_t length) {
    char *characters = arena_alloc(arena, length + 1);
    memset(characters, ' ', length);
    memcpy(characters, bytes, byte_count < length ? byte_count : length);
    FValue *value = ARENA_NEW(arena, FValue);
    value->characters = characters;
    return value;
}

const FValue *sema_real_from_bits(Arena *arena, int64_t bits, int kind) {
    union {
        int32_t bits;
        float number;
    } narrow = {(int32_t)bits};
    union {
        int64_t bits;
        double number;
    } wide = {bits};
    return kind > 8 ? NULL : sema_real_value(arena, kind, kind == 4 ? narrow.number : wide.number);
}

static const FValue *convert_scalar(const Folding *folding) {
    const FType *from = folding->arguments.items[0]->type, *to = folding->type;
    const FValue *value = folding->arguments.items[0]->value;
    bool is_from_floating = from->base == F_REAL || from->base == F_COMPLEX;
    switch (to->base) {
    case F_INTEGER:
        if (is_from_floating)
            return fabsl(value->real) < 0x1p63L ? sema_integer_result(folding, (int64_t)value->real) : NULL;
        return from->base == F_INTEGER ? sema_integer_value(folding->arena, sema_wrap(value->integer, to->kind)) : NULL;
    case F_REAL:
    case F_COMPLEX:
        if (from->base == F_COMPLEX && to->base == F_COMPLEX)
            return sema_complex_value(folding->arena, to->kind, sema_as_complex(value));
        if (!sema_is_numeric(from))
            return NULL;
        return sema_real_value(folding->arena, to->kind, is_from_floating ? value->real : value->integer);
    case F_CHARACTER:
        if (from->base != F_CHARACTER || to->length < 0)
            return NULL;
        return sema_character_value(folding->arena, value->characters, from->length, to->length);
    case F_LOGICAL:
        return from->base == F_LOGICAL ? value : NULL;
    default:
        return from->derived && sema_same_type(from->derived, to->derived) ? value : NULL;
    }
}

const FValue *sema_convert(Arena *arena, const FExpr *constant, const FType *type) {
    FExpr argument = *constant;
    Folding folding = {arena, "", type, {.items = (FExpr *[]){&argument}, .count = 1}};
    return sema_fold_elementwise(&folding, convert_scalar);
}

bool folds(const Folding *folding, const char *name) {
    return strcmp(folding->name, name) == 0;
}

static const FValue *fold_each(const Folding *folding, Folder *fold, const FValue *model) {
    Folding scalar = *folding;
    scalar.arguments = sema_empty_slots(folding->arena, folding->arguments.count);
    for (int i = 0; i < scalar.arguments.count; i++) {
        if (folding->arguments.items[i]) {
            scalar.arguments.items[i] = sema_copy(folding->arena, folding->arguments.items[i]);
            scalar.arguments.items[i]->rank = 0;
        }
    }
    FValue *array = ARENA_NEW(folding->arena, FValue);
    array->extents = model->extents;
    for (int position = 0; position < model->elements.count; position++) {
        for (int i = 0; i < scalar.arguments.count; i++) {
            const FExpr *argument = folding->arguments.items[i];
            if (argument && argument->rank)
                scalar.arguments.items[i]->value = argument->value->elements.items[position];
        }
        const FValue *element = fold(&scalar);
        if (!element)
            return NULL;
        LIST_PUSH(folding->arena, array->elements, element);
    }
    return array;
}

const FValue *sema_fold_elementwise(const Folding *folding, Folder *fold) {
    const FValue *model = NULL;
    LIST_FOR (argument, folding->arguments) {
        if (argument && !sema_is_constant(argument))
            return NULL;
        if (!argument || !argument->rank)
            continue;
        if (model && model->elements.count != argument->value->elements.count)
            return NULL;
        model = argument->value;
        assert(model);
    }
    if (model && folding->type->length * model->elements.count > F_MAX_LENGTH)
        return NULL;
    return model ? fold_each(folding, fold, model) : fold(folding);
}
