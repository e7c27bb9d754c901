/* The intrinsics that ask about an object, and do not need its value. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <limits.h>

typedef Node *DimensionQuery(FLowering *l, const FDimension *dimension);

static FArray *answer(const FIntrinsicCall *call, Node *value) {
    FLowering *l = call->l;
    return fl_object_array(l, fl_value_object(l, call->source->type, fl_convert(l, call->type, value)));
}

/* Its bounds and its length. Only a whole array has lower bounds other than 1. */
static FObject inquired(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FExpr *source = fl_argument_source(call, 0);
    if (source->rank == 0 || fl_is_whole(source))
        return fl_object(l, source);
    const FArray *array = fl_array(l, source);
    FObject object = {.type = array->type, .rank = array->rank, .length = array->length};
    for (int i = 0; i < array->rank; i++)
        object.dimensions[i] = (FDimension){.lower = fl_index(l, 1), .extent = array->extents[i]};
    return object;
}

static Node *extent_of(FLowering *l, const FDimension *dimension) {
    if (!dimension->extent)
        fl_error(l, l->loc, "the last upper bound of an assumed-size array is not known");
    return dimension->extent;
}

/* An empty dimension runs from 1 to 0. */
static Node *lower_bound_of(FLowering *l, const FDimension *dimension) {
    bool is_one = dimension->lower->kind == NODE_INTEGER && dimension->lower->integer == 1;
    return is_one || !dimension->extent ? dimension->lower
                                        : fl_select(l, dimension->extent, dimension->lower, fl_index(l, 1));
}

static Node *upper_bound_of(FLowering *l, const FDimension *dimension) {
    Node *before = fl_binary(l, NODE_SUBTRACT, lower_bound_of(l, dimension), fl_index(l, 1));
    return fl_binary(l, NODE_ADD, extent_of(l, dimension), before);
}

static Node *query_one(FLowering *l, const FObject *array, const FExpr *dimension, DimensionQuery *query) {
    if (dimension->kind == FX_CONSTANT)
        return query(l, &array->dimensions[fl_constant_dimension(l, dimension, array->rank)]);
    Node *number = fl_once(l, fl_scalar_index(l, dimension)), *result = query(l, &array->dimensions[0]);
    for (int i = 1; i < array->rank && (array->dimensions[i].extent || query == lower_bound_of); i++)
        result =
            fl_select(l, fl_binary(l, NODE_EQUAL, number, fl_index(l, i + 1)), query(l, &array->dimensions[i]), result);
    return result;
}

static FArray *query_dimensions(const FIntrinsicCall *call, DimensionQuery *query) {
    FLowering *l = call->l;
    FObject array = inquired(call);
    if (call->source->rank == 0)
        return answer(call, query_one(l, &array, fl_argument_source(call, 1), query));
    FObject results = fl_temporary(l, call->source->type, 1, (Node *[]){fl_index(l, array.rank)}, NULL);
    for (int i = 0; i < array.rank; i++)
        fl_assign(l, fl_subscript(l, results.place, fl_index(l, i)), query(l, &array.dimensions[i]));
    return fl_object_array(l, results);
}

static FArray *lower_lbound(const FIntrinsicCall *call) {
    return query_dimensions(call, lower_bound_of);
}

static FArray *lower_ubound(const FIntrinsicCall *call) {
    return query_dimensions(call, upper_bound_of);
}

static FArray *lower_shape(const FIntrinsicCall *call) {
    return query_dimensions(call, extent_of);
}

static FArray *lower_size(const FIntrinsicCall *call) {
    if (fl_argument_source(call, 1))
        return lower_shape(call);
    return answer(call, fl_array_size(call->l, fl_object_array(call->l, inquired(call))));
}

static FArray *answer_if_known(const FIntrinsicCall *call, Node *value) {
    if (!value)
        fl_error(call->l, call->source->loc, "device code cannot work out '%s' of this argument", call->source->text);
    return answer(call, value);
}

static FArray *lower_len(const FIntrinsicCall *call) {
    return answer_if_known(call, inquired(call).length);
}

/* Those that semantics/ could not fold: of a derived type, or of an array whose shape varies. */
static FArray *lower_storage_size(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FType *type = fl_argument_source(call, 0)->type;
    int64_t bytes = type->base == F_POLYMORPHIC ? -1 : type_size(fl_type(l, type));
    if (bytes < 0)
        return answer_if_known(call, NULL);
    Node *factor = fl_is_intrinsic(call->source, "sizeof") ? fl_array_size(l, fl_object_array(l, inquired(call)))
                                                           : fl_index(l, CHAR_BIT);
    return answer(call, fl_binary(l, NODE_MULTIPLY, fl_index(l, bytes), factor));
}

static FArray *answer_truth(const FIntrinsicCall *call, Node *value) {
    FLowering *l = call->l;
    return answer_if_known(call, value ? fl_unary(l, NODE_NOT, fl_unary(l, NODE_NOT, value)) : NULL);
}

static FArray *lower_present(const FIntrinsicCall *call) {
    return answer_truth(call, inquired(call).is_present);
}

static Node *first_address(FLowering *l, const FObject *object) {
    Node *address = object->rank ? object->place : fl_unary(l, NODE_ADDRESS, object->place);
    return fl_convert(l, type_pointer(l->arena, type_basic(BASIC_VOID)), address);
}

/* The same elements in the same order, and at least one. */
static Node *are_same_elements(FLowering *l, FObject a, FObject b) {
    if (a.rank) {
        a = fl_with_strides(l, a);
        b = fl_with_strides(l, b);
    }
    Node *same = fl_binary(l, NODE_EQUAL, first_address(l, &a), first_address(l, &b));
    for (int i = 0; i < a.rank; i++) {
        Node *extent = a.dimensions[i].extent;
        Node *steps_alike = fl_binary(l, NODE_OR, fl_binary(l, NODE_EQUAL, extent, fl_index(l, 1)),
                                      fl_binary(l, NODE_EQUAL, a.dimensions[i].stride, b.dimensions[i].stride));
        same = fl_binary(l, NODE_AND, same, fl_binary(l, NODE_GREATER, extent, fl_index(l, 0)));
        same = fl_binary(l, NODE_AND, same, fl_binary(l, NODE_EQUAL, extent, extent_of(l, &b.dimensions[i])));
        same = fl_binary(l, NODE_AND, same, steps_alike);
    }
    return same;
}

static FArray *lower_allocated(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject object = inquired(call);
    const FExpr *target = fl_argument_source(call, 1);
    if (!target || !object.is_allocated)
        return answer_truth(call, object.is_allocated);
    if (target->rank != object.rank)
        fl_error(l, target->loc, "the target must have the rank of the pointer");
    return answer_truth(
        call, fl_binary(l, NODE_AND, object.is_allocated, are_same_elements(l, object, fl_object(l, target))));
}

const FIntrinsic fl_inquiry_intrinsics[] = {
    {"allocated", .whole = lower_allocated},
    {"associated", .whole = lower_allocated},
    {"lbound", .whole = lower_lbound},
    {"len", .whole = lower_len},
    {"present", .whole = lower_present},
    {"shape", .whole = lower_shape},
    {"size", .whole = lower_size},
    {"sizeof", .whole = lower_storage_size},
    {"storage_size", .whole = lower_storage_size},
    {"ubound", .whole = lower_ubound},
    {0},
};
