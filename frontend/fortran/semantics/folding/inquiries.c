/* Intrinsics that ask about the type or the shape of an argument, which need not be a constant. */
#include "frontend/fortran/semantics/folding/values.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct RealModel {
    int kind, digits, precision, range, min_exponent, max_exponent;
    long double huge;
} RealModel;

static const RealModel real_models[] = {
    {4, 24, 6, 37, -125, 128, FLT_MAX},
    {8, 53, 15, 307, -1021, 1024, DBL_MAX},
#if defined(__x86_64__)
    {10, 64, 18, 4931, -16381, 16384, LDBL_MAX},
#endif
    {16, 113, 33, 4931, -16381, 16384, LDBL_MAX},
};

static const RealModel *real_model(int kind) {
    const RealModel *model = real_models;
    while (model->kind < kind)
        model++;
    return model;
}

static int integer_range(int kind) {
    return (int)((8 * kind - 1) * log10(2));
}

static const FType *first_type(const Folding *folding) {
    return folding->arguments.items[0]->type;
}

const FValue *fold_kind(const Folding *folding) {
    return sema_integer_result(folding, first_type(folding)->kind);
}

/* The numbers of a type's model that are integers. */
const FValue *fold_integer_model(const Folding *folding) {
    int kind = first_type(folding)->kind;
    bool is_integer = first_type(folding)->base == F_INTEGER;
    const RealModel *model = real_model(kind);
    const struct {
        const char *name;
        int number;
    } answers[] = {
        {"radix", 2},
        {"bit_size", 8 * kind},
        {"digits", is_integer ? 8 * kind - 1 : model->digits},
        {"range", is_integer ? integer_range(kind) : model->range},
        {"precision", model->precision},
        {"minexponent", model->min_exponent},
        {"maxexponent", model->max_exponent},
    };
    for (int i = 0; i < COUNT_OF(answers); i++)
        if (folds(folding, answers[i].name))
            return sema_integer_result(folding, answers[i].number);
    return NULL;
}

/* huge, tiny, epsilon */
const FValue *fold_real_model(const Folding *folding) {
    int kind = folding->type->kind;
    if (folding->type->base == F_INTEGER)
        return kind > 8 ? NULL : sema_integer_result(folding, INT64_MAX >> (64 - 8 * kind));
    const RealModel *model = real_model(kind);
    int exponent = folds(folding, "tiny") ? model->min_exponent - 1 : 1 - model->digits;
    return sema_real_value(folding->arena, kind, folds(folding, "huge") ? model->huge : ldexpl(1, exponent));
}

static bool total_size(const FExpr *array, int64_t *size) {
    *size = 1;
    for (int i = 0; i < array->rank; i++) {
        int64_t extent;
        if (!sema_extent(array, i, &extent) || __builtin_mul_overflow(*size, extent, size))
            return false;
    }
    return !array->entity || array->entity->shape != F_ASSUMED_RANK;
}

/* storage_size, sizeof */
const FValue *fold_storage_size(const Folding *folding) {
    const FType *type = first_type(folding);
    if (type->base == F_DERIVED || type->base == F_POLYMORPHIC || (type->base == F_CHARACTER && type->length < 0))
        return NULL;
    int64_t bytes = type->base == F_CHARACTER ? type->length : type->kind == 10 ? 16 : type->kind;
    bytes *= type->base == F_COMPLEX ? 2 : 1;
    if (folds(folding, "storage_size"))
        return sema_integer_result(folding, 8 * bytes);
    int64_t count;
    if (!total_size(folding->arguments.items[0], &count) || __builtin_mul_overflow(bytes, count, &bytes))
        return NULL;
    return sema_integer_result(folding, bytes);
}

static int64_t integer_or_zero(const FExpr *constant) {
    return constant ? constant->value->integer : 0;
}

const FValue *fold_selected_int_kind(const Folding *folding) {
    for (int kind = 1; kind <= 16; kind *= 2)
        if (integer_range(kind) >= integer_or_zero(folding->arguments.items[0]))
            return sema_integer_result(folding, kind);
    return sema_integer_result(folding, -1);
}

const FValue *fold_selected_real_kind(const Folding *folding) {
    bool lacks_precision = false, lacks_range = false;
    for (int i = 0; i < COUNT_OF(real_models); i++) {
        lacks_precision = real_models[i].precision < integer_or_zero(folding->arguments.items[0]);
        lacks_range = real_models[i].range < integer_or_zero(folding->arguments.items[1]);
        if (!lacks_precision && !lacks_range)
            return sema_integer_result(folding, real_models[i].kind);
    }
    return sema_integer_result(folding, -(lacks_precision + 2 * lacks_range));
}

const FValue *fold_selected_char_kind(const Folding *folding) {
    const char *name = fold_trim(folding)->characters;
    bool is_narrow = strcasecmp(name, "ascii") == 0 || strcasecmp(name, "default") == 0;
    return sema_integer_result(folding, is_narrow ? 1 : strcasecmp(name, "iso_10646") == 0 ? 4 : -1);
}

const FValue *fold_rank(const Folding *folding) {
    const FExpr *object = folding->arguments.items[0];
    return object->entity && object->entity->shape == F_ASSUMED_RANK ? NULL
                                                                     : sema_integer_result(folding, object->rank);
}

static const FValue *extent_along(const Folding *folding, int dimension) {
    int64_t extent;
    return sema_extent(folding->arguments.items[0], dimension, &extent) ? sema_integer_result(folding, extent) : NULL;
}

/* A dimension with no elements has the bounds 1 and 0, whatever was declared. */
static const FValue *bound_along(const Folding *folding, int dimension) {
    const FEntity *whole = sema_whole_array(folding->arguments.items[0]);
    const FExpr *lower = whole ? whole->bounds.items[dimension].lower : NULL;
    bool is_lower = folds(folding, "lbound");
    if (whole && !sema_is_constant(lower))
        return NULL;
    int64_t first = whole ? lower->value->integer : 1, extent;
    if (is_lower && first == 1)
        return sema_integer_result(folding, 1);
    if (!sema_extent(folding->arguments.items[0], dimension, &extent))
        return NULL;
    first = extent ? first : 1;
    return sema_integer_result(folding, is_lower ? first : first + (extent - 1));
}

/* The answer for dimension `dim`, or without it a vector of all. */
static const FValue *per_dimension(const Folding *folding, const FExpr *dim,
                                   const FValue *(*answer)(const Folding *, int)) {
    int rank = folding->arguments.items[0]->rank;
    if (!fold_rank(folding))
        return NULL;
    if (dim)
        return sema_is_constant(dim) && dim->value->integer >= 1 && dim->value->integer <= rank
                   ? answer(folding, (int)dim->value->integer - 1)
                   : NULL;
    FValue *vector = sema_array_new(folding->arena, &(Shape){1, {rank}});
    for (int i = 0; i < rank; i++) {
        const FValue *element = answer(folding, i);
        if (!element)
            return NULL;
        LIST_PUSH(folding->arena, vector->elements, element);
    }
    return vector;
}

const FValue *fold_size(const Folding *folding) {
    if (folding->arguments.items[1])
        return per_dimension(folding, folding->arguments.items[1], extent_along);
    int64_t size;
    return total_size(folding->arguments.items[0], &size) ? sema_integer_result(folding, size) : NULL;
}

const FValue *fold_shape(const Folding *folding) {
    return per_dimension(folding, NULL, extent_along);
}

/* lbound, ubound */
const FValue *fold_bound(const Folding *folding) {
    return per_dimension(folding, folding->arguments.items[1], bound_along);
}
