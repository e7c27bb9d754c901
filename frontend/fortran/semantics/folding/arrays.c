/* Transformational intrinsics on constant arrays. */
#include "frontend/fortran/semantics/folding/values.h"

#include <assert.h>
#include <string.h>

static const FValue *array_at(const Folding *folding, int position) {
    return folding->arguments.items[position]->value;
}

static const FValue *combine(const Folding *folding, const char *operation, const FValue *a, const FValue *b) {
    if (!a || !b)
        return NULL;
    FExpr left = {.kind = FX_CONSTANT, .type = folding->type, .value = a}, right = left;
    right.value = b;
    Folding step = {folding->arena, operation, folding->type, {.items = (FExpr *[]){&left, &right}, .count = 2}};
    return operation[0] == 'm' ? fold_extreme(&step) : fold_operator(&step);
}

/* sum, product, maxval, minval, any, all: of a whole array with no mask. */
const FValue *fold_reduction(const Folding *folding) {
    static const char *const operations[][2] = {{"sum", "+"},      {"product", "*"}, {"maxval", "max"},
                                                {"minval", "min"}, {"any", ".or."},  {"all", ".and."}};
    const FValue *array = array_at(folding, 0);
    bool has_mask = folding->arguments.count > 2 && folding->arguments.items[2];
    if (has_mask || (folding->arguments.items[1] && array->extents.count > 1) || !array->elements.count)
        return NULL;
    int row = 0;
    while (row < COUNT_OF(operations) - 1 && strcmp(operations[row][0], folding->name) != 0)
        row++;
    const FValue *result = array->elements.items[0];
    for (int i = 1; i < array->elements.count; i++)
        result = combine(folding, operations[row][1], result, array->elements.items[i]);
    return result;
}

const FValue *fold_count(const Folding *folding) {
    if (folding->arguments.items[1] && array_at(folding, 0)->extents.count > 1)
        return NULL;
    int64_t count = 0;
    LIST_FOR (element, array_at(folding, 0)->elements)
        count += element->integer;
    return sema_integer_result(folding, count);
}

/* Multiplies a matrix of `rows` rows by one of `columns` columns, of real or integer type. */
static FValue *matrix_product(const Folding *folding, int64_t rows, int64_t columns, const Shape *shape) {
    if ((folding->type->base != F_INTEGER && folding->type->base != F_REAL) || !rows || !columns)
        return NULL;
    const FValue *a = sema_convert(folding->arena, folding->arguments.items[0], folding->type);
    const FValue *b = sema_convert(folding->arena, folding->arguments.items[1], folding->type);
    int64_t inner = a->elements.count / rows;
    if (inner * columns != b->elements.count || rows * columns * inner > ELEMENT_LIMIT || !inner)
        return NULL;
    FValue *product = sema_array_new(folding->arena, shape);
    for (int64_t position = 0; position < rows * columns; position++) {
        const FValue *sum = sema_integer_value(folding->arena, 0);
        for (int64_t k = 0; k < inner; k++)
            sum = combine(folding, "+", sum,
                          combine(folding, "*", a->elements.items[position % rows + k * rows],
                                  b->elements.items[k + position / rows * inner]));
        if (!sum)
            return NULL;
        LIST_PUSH(folding->arena, product->elements, sum);
    }
    return product;
}

const FValue *fold_dot_product(const Folding *folding) {
    const FValue *product = matrix_product(folding, 1, 1, &(Shape){0});
    return product ? product->elements.items[0] : NULL;
}

const FValue *fold_matmul(const Folding *folding) {
    const FValue *a = array_at(folding, 0), *b = array_at(folding, 1);
    Shape shape = {0};
    int64_t rows = 1, columns = 1;
    if (a->extents.count == 2)
        rows = shape.extents[shape.rank++] = a->extents.items[0];
    if (b->extents.count == 2)
        columns = shape.extents[shape.rank++] = b->extents.items[1];
    return matrix_product(folding, rows, columns, &shape);
}

/* Where the element that comes at `position` goes, when the dimensions vary in the given order. */
static int64_t permuted(const Shape *shape, const int order[], int64_t position) {
    int64_t target = 0;
    for (int i = 0; i < shape->rank; i++) {
        assert(shape->extents[order[i]] > 0);
        int64_t stride = 1;
        for (int inner = 0; inner < order[i]; inner++)
            stride *= shape->extents[inner];
        target += position % shape->extents[order[i]] * stride;
        position /= shape->extents[order[i]];
    }
    return target;
}

static const FValue *rearranged(Arena *arena, const FValue *source, const FValue *pad, const Shape *shape,
                                const int order[]) {
    int64_t count = sema_element_count(shape), given = source->elements.count;
    if (count > ELEMENT_LIMIT)
        return NULL;
    FValue *result = sema_broadcast(arena, NULL, shape);
    for (int64_t i = 0; i < count; i++) {
        if (i >= given && (!pad || !pad->elements.count))
            return NULL;
        result->elements.items[permuted(shape, order, i)] =
            i < given ? source->elements.items[i] : pad->elements.items[(i - given) % pad->elements.count];
    }
    return result;
}

const FValue *fold_reshape(const Folding *folding) {
    const FExpr *pad = folding->arguments.items[2], *given_order = folding->arguments.items[3];
    Shape shape = {.rank = array_at(folding, 1)->elements.count};
    if (given_order && given_order->value->elements.count != shape.rank)
        return NULL;
    int order[F_MAX_RANK];
    unsigned seen = 0;
    for (int i = 0; i < shape.rank; i++) {
        shape.extents[i] = array_at(folding, 1)->elements.items[i]->integer;
        int64_t dimension = given_order ? given_order->value->elements.items[i]->integer : i + 1;
        if (shape.extents[i] < 0 || dimension < 1 || dimension > shape.rank || (seen >> dimension & 1))
            return NULL;
        seen |= 1U << dimension;
        order[i] = (int)dimension - 1;
    }
    const FValue *padding = pad ? sema_convert(folding->arena, pad, folding->type) : NULL;
    return rearranged(folding->arena, array_at(folding, 0), padding, &shape, order);
}

const FValue *fold_transpose(const Folding *folding) {
    const FValue *matrix = array_at(folding, 0);
    Shape shape = {2, {matrix->extents.items[1], matrix->extents.items[0]}};
    return rearranged(folding->arena, matrix, NULL, &shape, (int[]){1, 0});
}

/* The source is its own padding, and the new dimension varies last. */
const FValue *fold_spread(const Folding *folding) {
    const FValue *source = array_at(folding, 0);
    int64_t dim = array_at(folding, 1)->integer, copies = array_at(folding, 2)->integer;
    Shape shape = {.rank = source->extents.count + 1};
    if (dim < 1 || dim > shape.rank || shape.rank > F_MAX_RANK)
        return NULL;
    int order[F_MAX_RANK];
    for (int i = 0; i < shape.rank; i++) {
        bool is_new = i == source->extents.count;
        order[i] = is_new ? (int)dim - 1 : i + (i >= dim - 1);
        shape.extents[order[i]] = !is_new ? source->extents.items[i] : copies < 0 ? 0 : copies;
    }
    if (!source->extents.count)
        source = sema_broadcast(folding->arena, source, &(Shape){0});
    return rearranged(folding->arena, source, source, &shape, order);
}
