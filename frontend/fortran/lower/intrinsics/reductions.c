/* The intrinsics that combine elements. Each element of the result is a loop of its own, so none needs a temporary
 * array.
 *     sum(a * b, dim=1)   at (j)   =>   total = 0; for (k = 0; k < n; k++) total = total + a[j][k] * b[j][k]; */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <float.h>
#include <limits.h>
#include <string.h>

enum { ALL_DIMENSIONS = -1 };

/* An array's operands are the values and the mask, if any; those of a product are its two factors. */
typedef struct Reduction {
    ReductionOperator operation;
    int dimension;
    Node *wants_last;     /* Of a search for a location. */
    const FArray *sought; /* Of findloc, whose later arguments stand one further on. */
} Reduction;

/* The loops over what one element of the result combines. */
typedef struct Sweep {
    FNest nest;
    Node *offsets[F_MAX_RANK]; /* In the values. */
    Node *condition;
    NodeList *outer;
} Sweep;

static const NodeKind combiners[REDUCTION_OPERATOR_COUNT] = {
    [REDUCTION_ADD] = NODE_ADD,       [REDUCTION_MULTIPLY] = NODE_MULTIPLY, [REDUCTION_BIT_AND] = NODE_BIT_AND,
    [REDUCTION_BIT_OR] = NODE_BIT_OR, [REDUCTION_BIT_XOR] = NODE_BIT_XOR,   [REDUCTION_AND] = NODE_AND,
    [REDUCTION_OR] = NODE_OR};

static bool is_extreme(ReductionOperator operation) {
    return operation == REDUCTION_MAX || operation == REDUCTION_MIN;
}

/* What the intrinsic gives for no elements. */
static Node *identity(FLowering *l, ReductionOperator operation, const Type *type) {
    bool is_maximum = operation == REDUCTION_MAX;
    if (!is_extreme(operation))
        return fl_number(
            l, type,
            operation == REDUCTION_BIT_AND ? -1 : operation == REDUCTION_MULTIPLY || operation == REDUCTION_AND);
    if (type->kind == TYPE_FLOAT) {
        long double huge = type->basic == BASIC_FLOAT ? FLT_MAX : type->basic == BASIC_DOUBLE ? DBL_MAX : LDBL_MAX;
        return fl_real(l, type, is_maximum ? -huge : huge);
    }
    if (type->kind != TYPE_INTEGER || type_size(type) > (int64_t)sizeof(int64_t))
        fl_error(l, l->loc, "device code cannot find the largest or smallest of values of this type");
    int64_t huge = INT64_MAX >> (sizeof(int64_t) - (size_t)type_size(type)) * CHAR_BIT;
    return fl_integer(l, type, is_maximum ? -huge - 1 : huge);
}

static Node *declare_total(FLowering *l, ReductionOperator operation, const FType *type) {
    return fl_declare(l, "total", fl_type(l, type), identity(l, operation, fl_type(l, type)));
}

static void accumulate(FLowering *l, ReductionOperator operation, Node *total, Node *value) {
    fl_assign(l, total,
              is_extreme(operation) ? fl_extreme(l, operation == REDUCTION_MAX, total, value)
                                    : fl_binary(l, combiners[operation], total, value));
}

static void emit_reducing_nest(FLowering *l, FNest *nest, ReductionOperator operation, Node *total) {
    Node *loop = fl_end_nest(l, nest, true);
    if (loop->kind == NODE_DIRECTIVE) {
        Node *operand = fl_symbol(l, total->symbol);
        operand->spelling = total->symbol->name;
        fl_add_clause(l, loop, CLAUSE_REDUCTION, operand)->reduction = operation;
    }
    fl_emit(l, loop);
}

static void begin_sweep(FLowering *l, Sweep *sweep, const FArray *array, Node *const *offsets) {
    const FArray *values = array->operands[0], *mask = array->operands[1];
    int dimension = ((const Reduction *)array->details)->dimension;
    bool is_whole = dimension == ALL_DIMENSIONS;
    fl_begin_nest(l, &sweep->nest, is_whole ? values->rank : 1,
                  is_whole ? values->extents : &values->extents[dimension]);
    for (int i = 0; i < values->rank; i++)
        sweep->offsets[i] = is_whole ? sweep->nest.offsets[i] : i == dimension ? sweep->nest.offsets[0] : *offsets++;
    sweep->condition = mask ? fl_array_element(l, mask, sweep->offsets).place : NULL;
    sweep->outer = fl_begin_block(l);
}

static FObject element_of_reduction(FLowering *l, const FArray *array, Node *const *offsets) {
    ReductionOperator operation = ((const Reduction *)array->details)->operation;
    bool is_norm = fl_is_intrinsic(array->source, "norm2");
    Node *total = declare_total(l, operation, array->type);
    Sweep sweep;
    begin_sweep(l, &sweep, array, offsets);
    Node *value = fl_array_element(l, array->operands[0], sweep.offsets).place;
    if (is_norm) {
        value = fl_once(l, value);
        value = fl_binary(l, NODE_MULTIPLY, value, value);
    }
    accumulate(l, operation, total, value);
    fl_end_block_if(l, sweep.outer, sweep.condition);
    emit_reducing_nest(l, &sweep.nest, operation, total);
    return fl_value_object(l, array->type, is_norm ? fl_math(l, "sqrt", total, NULL) : total);
}

static ReductionOperator operator_named(const char *name) {
    ReductionOperator operation = 0;
    while (strcmp(reduction_name(operation), name) != 0)
        operation++;
    return operation;
}

static FArray *prepare_reduction(const FIntrinsicCall *call, Reduction *reduction) {
    FLowering *l = call->l;
    int skipped = reduction->sought != NULL;
    const FExpr *dimension = fl_argument_source(call, 1 + skipped), *mask = fl_argument_source(call, 2 + skipped);
    const FArray *values = fl_array(l, fl_argument_source(call, 0));
    if (call->detail)
        reduction->operation = operator_named(call->detail);
    reduction->dimension = !dimension          ? ALL_DIMENSIONS
                           : values->rank == 1 ? 0
                                               : fl_constant_dimension(l, dimension, values->rank);
    Node *extents[F_MAX_RANK];
    int rank = 0;
    for (int i = 0; dimension && i < values->rank; i++)
        if (i != reduction->dimension)
            extents[rank++] = values->extents[i];
    FArray *array = fl_new_array(l, call->source->type, rank, extents);
    array->element = element_of_reduction;
    array->source = call->source;
    array->operands[0] = values;
    array->operands[1] =
        mask && mask->type->base == F_LOGICAL ? fl_array(l, mask) : NULL; /* That of count is a kind. */
    array->details = reduction;
    return array;
}

static FArray *lower_reduction(const FIntrinsicCall *call) {
    return prepare_reduction(call, ARENA_NEW(call->l->arena, Reduction));
}

static Node *is_equal(FLowering *l, const FObject *a, const FObject *b) {
    if (a->type->base == F_CHARACTER)
        return fl_unary(l, NODE_NOT, fl_compare_characters(l, a, b));
    return fl_binary(l, NODE_EQUAL, a->place, b->place);
}

/* Whether an element takes the place of the one found so far. For findloc, `best` is what is sought. */
static Node *wins(FLowering *l, const Reduction *reduction, const FObject *value, const FObject *best, Node *is_first) {
    Node *takes_tie = reduction->wants_last ? fl_binary(l, NODE_OR, is_first, reduction->wants_last) : is_first;
    Node *wins_tie = fl_binary(l, NODE_AND, takes_tie, is_equal(l, value, best));
    if (reduction->sought)
        return wins_tie;
    Node *is_better =
        fl_binary(l, reduction->operation == REDUCTION_MAX ? NODE_GREATER : NODE_LESS, value->place, best->place);
    return fl_binary(l, NODE_OR, fl_binary(l, NODE_OR, is_first, is_better), wins_tie);
}

/* Stores a position, counted from 1, for each dimension that is swept. They stay 0 if no element is found. */
static void find_location(FLowering *l, const FArray *array, Node *const *offsets, Node *const *positions, int count) {
    const Reduction *reduction = array->details;
    const FType *type = array->operands[0]->type;
    FObject best = reduction->sought ? fl_array_element(l, reduction->sought, NULL)
                                     : fl_scalar_object(l, type, declare_total(l, reduction->operation, type));
    for (int i = 0; i < count; i++)
        fl_assign(l, positions[i], fl_index(l, 0));
    Sweep sweep;
    begin_sweep(l, &sweep, array, offsets);
    FObject value = fl_array_element(l, array->operands[0], sweep.offsets);
    value.place = fl_once(l, value.place);
    Node *is_taken = wins(l, reduction, &value, &best, fl_unary(l, NODE_NOT, positions[0]));
    NodeList *outer = fl_begin_block(l);
    if (!reduction->sought)
        accumulate(l, reduction->operation, best.place, value.place);
    for (int i = 0; i < count; i++)
        fl_assign(l, positions[i], fl_binary(l, NODE_ADD, sweep.nest.offsets[i], fl_index(l, 1)));
    fl_end_block_if(l, outer, is_taken);
    fl_end_block_if(l, sweep.outer, sweep.condition);
    fl_emit(l, fl_end_nest(l, &sweep.nest, false));
}

static FObject element_of_location(FLowering *l, const FArray *array, Node *const *offsets) {
    Node *position = fl_declare(l, "position", fl_type(l, array->type), NULL);
    find_location(l, array, offsets, &position, 1);
    return fl_value_object(l, array->type, position);
}

static FArray *lower_location(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Reduction *reduction = ARENA_NEW(l->arena, Reduction);
    reduction->sought = call->detail ? NULL : fl_array(l, fl_argument_source(call, 1));
    FArray *array = prepare_reduction(call, reduction);
    const FExpr *back = fl_argument_source(call, reduction->sought ? 5 : 4);
    reduction->wants_last = back ? fl_stable(l, fl_scalar(l, back).place) : NULL;
    array->element = element_of_location;
    if (reduction->dimension != ALL_DIMENSIONS)
        return array;
    int rank = array->operands[0]->rank;
    FObject result = fl_temporary(l, array->type, 1, (Node *[]){fl_index(l, rank)}, NULL);
    Node *positions[F_MAX_RANK] = {0};
    for (int i = 0; i < rank; i++)
        positions[i] = fl_subscript(l, result.place, fl_index(l, i));
    find_location(l, array, NULL, positions, rank);
    return fl_object_array(l, result);
}

/* Sums over the last dimension of the left factor and the first of the right. */
static FObject element_of_product(FLowering *l, const FArray *array, Node *const *offsets) {
    const FArray *left = array->operands[0], *right = array->operands[1];
    bool is_logical = array->type->base == F_LOGICAL;
    ReductionOperator operation = is_logical ? REDUCTION_OR : REDUCTION_ADD;
    Node *total = declare_total(l, operation, array->type);
    FNest nest;
    fl_begin_nest(l, &nest, 1, right->extents);
    Node *left_offsets[] = {left->rank == 2 ? offsets[0] : nest.offsets[0], nest.offsets[0]};
    Node *right_offsets[] = {nest.offsets[0], right->rank == 2 ? offsets[array->rank - 1] : NULL};
    Node *factor = fl_array_element(l, left, left_offsets).place;
    if (array->rank == 0 && left->type->base == F_COMPLEX)
        factor = fl_unary(l, NODE_COMPLEMENT, factor);
    Node *term =
        fl_binary(l, is_logical ? NODE_AND : NODE_MULTIPLY, factor, fl_array_element(l, right, right_offsets).place);
    accumulate(l, operation, total, term);
    emit_reducing_nest(l, &nest, operation, total);
    return fl_value_object(l, array->type, total);
}

/* matmul reads each element many times, so a product within a product is computed first. */
static const FArray *prepare_factor(FLowering *l, const FExpr *factor) {
    return fl_is_intrinsic(factor, "matmul") ? fl_object_array(l, fl_object(l, factor)) : fl_array(l, factor);
}

static FArray *lower_product(const FIntrinsicCall *call) {
    const FArray *left = prepare_factor(call->l, fl_argument_source(call, 0));
    const FArray *right = prepare_factor(call->l, fl_argument_source(call, 1));
    Node *extents[] = {left->rank == 2 ? left->extents[0] : right->extents[1], right->extents[1]};
    FArray *array = fl_new_array(call->l, call->source->type, left->rank + right->rank - 2, extents);
    array->element = element_of_product;
    array->operands[0] = left;
    array->operands[1] = right;
    return array;
}

const FIntrinsic fl_reduction_intrinsics[] = {
    {"all", .whole = lower_reduction, .detail = "&&"},
    {"any", .whole = lower_reduction, .detail = "||"},
    {"count", .whole = lower_reduction, .detail = "+"},
    {"dot_product", .whole = lower_product},
    {"findloc", .whole = lower_location},
    {"iall", .whole = lower_reduction, .detail = "&"},
    {"iany", .whole = lower_reduction, .detail = "|"},
    {"iparity", .whole = lower_reduction, .detail = "^"},
    {"matmul", .whole = lower_product},
    {"maxloc", .whole = lower_location, .detail = "max"},
    {"maxval", .whole = lower_reduction, .detail = "max"},
    {"minloc", .whole = lower_location, .detail = "min"},
    {"minval", .whole = lower_reduction, .detail = "min"},
    {"norm2", .whole = lower_reduction, .detail = "+"},
    {"parity", .whole = lower_reduction, .detail = "^"},
    {"product", .whole = lower_reduction, .detail = "*"},
    {"sum", .whole = lower_reduction, .detail = "+"},
    {0},
};
