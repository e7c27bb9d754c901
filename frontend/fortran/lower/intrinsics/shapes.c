/* The intrinsics that rearrange elements. Most map the result's offsets to those of their operand, and move no data. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

typedef FObject ElementFunction(FLowering *l, const FArray *array, Node *const *offsets);

/* The order in which reshape fills the dimensions; or first, the dimension that the others act on. */
typedef struct Dimensions {
    int numbers[F_MAX_RANK];
} Dimensions;

static FArray *rearranged(FLowering *l, const FArray *source, int rank, Node *const *extents, ElementFunction *element,
                          Dimensions dimensions) {
    FArray *array = fl_new_array(l, source->type, rank, extents);
    array->length = source->length;
    array->element = element;
    array->operands[0] = source;
    array->details = memcpy(ARENA_NEW(l->arena, Dimensions), &dimensions, sizeof dimensions);
    return array;
}

static const int *dimensions_of(const FArray *array) {
    return ((const Dimensions *)array->details)->numbers;
}

static FObject element_of_transpose(FLowering *l, const FArray *array, Node *const *offsets) {
    return fl_array_element(l, array->operands[0], (Node *[]){offsets[1], offsets[0]});
}

static FArray *lower_transpose(const FIntrinsicCall *call) {
    const FArray *matrix = fl_array(call->l, fl_argument_source(call, 0));
    return rearranged(call->l, matrix, 2, (Node *[]){matrix->extents[1], matrix->extents[0]}, element_of_transpose,
                      (Dimensions){{0}});
}

/* Gives `array` the offsets for all dimensions but one. */
static FObject element_without(FLowering *l, const FArray *array, Node *const *offsets, int dimension) {
    Node *rest[F_MAX_RANK];
    for (int i = 0; i < array->rank; i++)
        rest[i] = offsets[i + (i >= dimension)];
    return fl_array_element(l, array, rest);
}

static FObject element_of_spread(FLowering *l, const FArray *array, Node *const *offsets) {
    return element_without(l, array->operands[0], offsets, dimensions_of(array)[0]);
}

static FArray *lower_spread(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FArray *source = fl_array(l, fl_argument_source(call, 0));
    int rank = source->rank + 1, dimension = fl_constant_dimension(l, fl_argument_source(call, 1), rank);
    Node *copies = fl_extreme(l, true, fl_scalar_index(l, fl_argument_source(call, 2)), fl_index(l, 0));
    Node *extents[F_MAX_RANK + 1];
    for (int i = 0; i < rank; i++)
        extents[i] = i == dimension ? copies : source->extents[i - (i > dimension)];
    return rearranged(l, source, rank, extents, element_of_spread, (Dimensions){{dimension}});
}

static FObject element_in_order(FLowering *l, const FArray *array, Node *position) {
    Node *offsets[F_MAX_RANK];
    for (int i = 0; i < array->rank; i++) {
        bool is_last = i == array->rank - 1;
        position = fl_once(l, position);
        offsets[i] = is_last ? position : fl_binary(l, NODE_REMAINDER, position, array->extents[i]);
        position = is_last ? NULL : fl_binary(l, NODE_DIVIDE, position, array->extents[i]);
    }
    return fl_array_element(l, array, offsets);
}

static Node *end_with_element(FLowering *l, NodeList *outer, FObject element) {
    if (element.type->base == F_CHARACTER)
        fl_error(l, l->loc, "device code cannot pad an array of characters");
    return fl_end_block_with_value(l, outer, element.place);
}

static FObject element_of_reshape(FLowering *l, const FArray *array, Node *const *offsets) {
    const FArray *source = array->operands[0], *pad = array->operands[1];
    Node *position = fl_index(l, 0);
    for (int i = array->rank - 1; i >= 0; i--) {
        int dimension = dimensions_of(array)[i];
        Node *before =
            i == array->rank - 1 ? position : fl_binary(l, NODE_MULTIPLY, position, array->extents[dimension]);
        position = fl_binary(l, NODE_ADD, before, offsets[dimension]);
    }
    if (!pad)
        return element_in_order(l, source, position);
    Node *size = fl_array_size(l, source), *beyond = fl_binary(l, NODE_SUBTRACT, position, size);
    NodeList *outer = fl_begin_block(l);
    Node *own = end_with_element(l, outer, element_in_order(l, source, position));
    outer = fl_begin_block(l);
    Node *padding = end_with_element(
        l, outer, element_in_order(l, pad, fl_binary(l, NODE_REMAINDER, beyond, fl_array_size(l, pad))));
    return fl_value_object(l, array->type, fl_select(l, fl_binary(l, NODE_LESS, position, size), own, padding));
}

/* A constant or a list of scalars is read directly, so that the launcher can know the extents. */
static void read_extents(FLowering *l, const FExpr *shape, int rank, Node **extents) {
    bool is_list = shape->kind == FX_ARRAY && shape->arguments.count == rank;
    LIST_FOR (item, shape->arguments)
        is_list = is_list && item->kind != FX_IMPLIED_DO && item->rank == 0;
    const FArray *values = is_list || shape->kind == FX_CONSTANT ? NULL : fl_array(l, shape);
    for (int i = 0; i < rank; i++) {
        if (values)
            extents[i] = fl_as_index(l, fl_array_element(l, values, (Node *[]){fl_index(l, i)}).place);
        else
            extents[i] = is_list ? fl_scalar_index(l, shape->arguments.items[i])
                                 : fl_index(l, shape->value->elements.items[i]->integer);
    }
}

static Dimensions read_order(FLowering *l, const FExpr *order, int rank) {
    Dimensions dimensions = {{0}};
    unsigned seen = 0;
    bool is_known = !order || (order->kind == FX_CONSTANT && order->value->elements.count == rank);
    for (int i = 0; i < rank && is_known; i++) {
        int64_t number = order ? order->value->elements.items[i]->integer - 1 : i;
        seen |= number >= 0 && number < rank ? 1U << number : 0;
        dimensions.numbers[i] = (int)number;
    }
    if (order && seen != (1U << rank) - 1)
        fl_error(l, order->loc, "in device code, 'order' must be a constant permutation of the dimensions");
    return dimensions;
}

static FArray *lower_reshape(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FExpr *pad = fl_argument_source(call, 2);
    const FArray *source = fl_array(l, fl_argument_source(call, 0));
    int rank = call->source->rank;
    Node *extents[F_MAX_RANK];
    read_extents(l, fl_argument_source(call, 1), rank, extents);
    FArray *array =
        rearranged(l, source, rank, extents, element_of_reshape, read_order(l, fl_argument_source(call, 3), rank));
    array->operands[1] = pad ? fl_array(l, pad) : NULL;
    return array;
}

static Node *shifted_offset(FLowering *l, const FArray *array, Node *const *offsets) {
    int dimension = dimensions_of(array)[0];
    Node *shift = element_without(l, array->operands[1], offsets, dimension).place;
    return fl_once(l, fl_binary(l, NODE_ADD, offsets[dimension], shift));
}

static FObject element_with_offset(FLowering *l, const FArray *array, Node *const *offsets, Node *offset) {
    Node *moved[F_MAX_RANK];
    for (int i = 0; i < array->rank; i++)
        moved[i] = i == dimensions_of(array)[0] ? offset : offsets[i];
    return fl_array_element(l, array->operands[0], moved);
}

static FObject element_of_cshift(FLowering *l, const FArray *array, Node *const *offsets) {
    Node *extent = array->extents[dimensions_of(array)[0]];
    Node *rest = fl_declare(l, "offset", type_basic(BASIC_LONG),
                            fl_binary(l, NODE_REMAINDER, shifted_offset(l, array, offsets), extent));
    Node *is_negative = fl_binary(l, NODE_LESS, rest, fl_index(l, 0));
    return element_with_offset(l, array, offsets,
                               fl_select(l, is_negative, fl_binary(l, NODE_ADD, rest, extent), rest));
}

static FObject element_of_eoshift(FLowering *l, const FArray *array, Node *const *offsets) {
    int dimension = dimensions_of(array)[0];
    Node *offset = shifted_offset(l, array, offsets);
    Node *is_inside = fl_binary(l, NODE_AND, fl_binary(l, NODE_GREATER_EQUAL, offset, fl_index(l, 0)),
                                fl_binary(l, NODE_LESS, offset, array->extents[dimension]));
    NodeList *outer = fl_begin_block(l);
    Node *own = end_with_element(l, outer, element_with_offset(l, array, offsets, offset));
    Node *boundary = array->operands[2] ? element_without(l, array->operands[2], offsets, dimension).place
                                        : fl_number(l, own->type, 0);
    return fl_value_object(l, array->type, fl_select(l, is_inside, own, boundary));
}

static FArray *prepare_shift(const FIntrinsicCall *call, const FExpr *dimension, ElementFunction *element) {
    FLowering *l = call->l;
    const FArray *source = fl_array(l, fl_argument_source(call, 0));
    int number = dimension && source->rank > 1 ? fl_constant_dimension(l, dimension, source->rank) : 0;
    FArray *array = rearranged(l, source, source->rank, source->extents, element, (Dimensions){{number}});
    array->operands[1] = fl_array(l, fl_argument_source(call, 1));
    return array;
}

static FArray *lower_cshift(const FIntrinsicCall *call) {
    return prepare_shift(call, fl_argument_source(call, 2), element_of_cshift);
}

static FArray *lower_eoshift(const FIntrinsicCall *call) {
    const FExpr *boundary = fl_argument_source(call, 2);
    FArray *array = prepare_shift(call, fl_argument_source(call, 3), element_of_eoshift);
    array->operands[2] = boundary ? fl_array(call->l, boundary) : NULL;
    return array;
}

/* Emits loops that pair the elements of `array` under the mask with those of `vector`, in order, and copy them one way
 * or the other. Returns their number. */
static Node *copy_masked(FLowering *l, const FArray *array, const FArray *mask, const FArray *vector, bool packs) {
    Node *count = fl_declare(l, "count", type_basic(BASIC_LONG), fl_index(l, 0));
    FNest nest;
    fl_begin_nest(l, &nest, array->rank, array->extents);
    Node *condition = fl_array_element(l, mask, nest.offsets).place;
    NodeList *outer = fl_begin_block(l);
    FObject spread = fl_array_element(l, array, nest.offsets), packed = fl_array_element(l, vector, &count);
    fl_store(l, packs ? &packed : &spread, packs ? &spread : &packed);
    fl_increase(l, count, fl_index(l, 1));
    fl_end_block_if(l, outer, condition);
    fl_emit(l, fl_end_nest(l, &nest, false));
    return count;
}

/* The storage is for all elements, since that size may be known before the kernel starts. */
static FArray *lower_pack(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FArray *source = fl_array(l, fl_argument_source(call, 0)), *mask = fl_array(l, fl_argument_source(call, 1));
    const FExpr *padding = fl_argument_source(call, 2);
    FObject storage = padding ? fl_materialize(l, fl_array(l, padding), NULL)
                              : fl_temporary(l, source->type, 1, (Node *[]){fl_array_size(l, source)}, source->length);
    FArray *result = fl_object_array(l, storage);
    Node *count = copy_masked(l, source, mask, result, true);
    if (!padding) {
        fl_limit_extent(l, count, result->extents[0]);
        result->extents[0] = count;
    }
    return result;
}

static FArray *lower_unpack(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FArray *vector = fl_array(l, fl_argument_source(call, 0)), *mask = fl_array(l, fl_argument_source(call, 1));
    FArray *result = fl_object_array(l, fl_temporary(l, vector->type, mask->rank, mask->extents, vector->length));
    fl_store_array(l, result, fl_array(l, fl_argument_source(call, 2)), NULL);
    copy_masked(l, result, mask, vector, false);
    return result;
}

static FArray *lower_transfer(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject source = fl_materialize(l, fl_array(l, fl_argument_source(call, 0)), NULL);
    int64_t source_size = type_size(source.place->type), size = type_size(call->type);
    if (call->source->rank > 0 || source_size < 0 || size < 0)
        fl_error(l, call->source->loc,
                 "device code can use 'transfer' only to a scalar, and with sizes that are constant");
    FObject result = fl_temporary(l, call->source->type, 0, NULL, NULL);
    Node *arguments[] = {fl_unary(l, NODE_ADDRESS, result.place), fl_unary(l, NODE_ADDRESS, source.place),
                         fl_index(l, size < source_size ? size : source_size)};
    fl_evaluate(l, fl_builtin_call(l, "memcpy", type_basic(BASIC_VOID), COUNT_OF(arguments), arguments));
    return fl_object_array(l, result);
}

const FIntrinsic fl_shape_intrinsics[] = {
    {"cshift", .whole = lower_cshift},       {"eoshift", .whole = lower_eoshift}, {"pack", .whole = lower_pack},
    {"reshape", .whole = lower_reshape},     {"spread", .whole = lower_spread},   {"transfer", .whole = lower_transfer},
    {"transpose", .whole = lower_transpose}, {"unpack", .whole = lower_unpack},   {0},
};
