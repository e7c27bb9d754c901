/* Sends each kind of expression where it belongs, and applies elemental operations to scalars and to arrays. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

enum { MOST_PARTS = 200000 };

static const FIntrinsic *const intrinsic_tables[] = {fl_numeric_intrinsics,   fl_bit_intrinsics,
                                                     fl_character_intrinsics, fl_inquiry_intrinsics,
                                                     fl_reduction_intrinsics, fl_shape_intrinsics};

static const FIntrinsic *find_intrinsic(const char *name) {
    for (int i = 0; i < COUNT_OF(intrinsic_tables); i++)
        for (const FIntrinsic *row = intrinsic_tables[i]; row->name; row++)
            if (strcmp(row->name, name) == 0)
                return row;
    return NULL;
}

bool fl_is_intrinsic(const FExpr *expression, const char *name) {
    return expression->kind == FX_INTRINSIC && strcmp(expression->text, name) == 0;
}

bool fl_is_complex_part(const FExpr *expression) {
    return (fl_is_intrinsic(expression, "real") || fl_is_intrinsic(expression, "aimag")) &&
           expression->arguments.items[0]->type->base == F_COMPLEX;
}

const FExpr *fl_argument_source(const FIntrinsicCall *call, int index) {
    return index < call->source->arguments.count ? call->source->arguments.items[index] : NULL;
}

Node *fl_argument(const FIntrinsicCall *call, int index) {
    if (!fl_argument_source(call, index))
        return NULL;
    const FObject *argument = &call->arguments[index];
    return fl_once(call->l, fl_convert(call->l, fl_type(call->l, argument->type), argument->place));
}

int fl_constant_dimension(FLowering *l, const FExpr *dimension, int rank) {
    if (dimension->kind != FX_CONSTANT)
        fl_error(l, dimension->loc, "in device code, this 'dim' argument must be a constant");
    if (dimension->value->integer < 1 || dimension->value->integer > rank)
        fl_error(l, dimension->loc, "'dim' must be from 1 to %d", rank);
    return (int)dimension->value->integer - 1;
}

static FIntrinsicCall intrinsic_call(FLowering *l, const FExpr *source, const FIntrinsic *row,
                                     const FObject *arguments) {
    if (!row)
        fl_error(l, source->loc, "device code cannot use the intrinsic procedure '%s'", source->text);
    return (FIntrinsicCall){l, source, arguments, source->type ? fl_type(l, source->type) : NULL, row->detail};
}

bool fl_is_elemental(const FExpr *expression) {
    if (expression->kind == FX_INTRINSIC) {
        const FIntrinsic *row = find_intrinsic(expression->text);
        return row && !row->whole;
    }
    if (expression->kind == FX_CALL)
        return expression->entity->kind == FE_STATEMENT_FUNCTION || entity_has(expression->entity, F_ELEMENTAL);
    return expression->kind == FX_UNARY || expression->kind == FX_BINARY || expression->kind == FX_PARENTHESES;
}

static FExprList operands_of(const FExpr *expression) {
    if (expression->kind == FX_CALL || expression->kind == FX_INTRINSIC)
        return expression->arguments;
    int count = expression->kind == FX_BINARY ? 2 : 1;
    return (FExprList){.items = (FExpr **)expression->operands, .count = count};
}

/* C computes in int what Fortran computes in a smaller kind. */
static FObject in_own_type(FLowering *l, FObject object) {
    if (object.place && object.rank == 0 && object.is_value && type_is_arithmetic(object.place->type))
        object.place = fl_convert(l, fl_type(l, object.type), object.place);
    return object;
}

/* The value that the scalar has now, for many uses. */
static FObject frozen(FLowering *l, FObject scalar) {
    if (scalar.type->base == F_CHARACTER)
        return scalar.is_value ? scalar : fl_materialize(l, fl_object_array(l, scalar), NULL);
    scalar = in_own_type(l, scalar);
    Node *value = fl_stable(l, scalar.place);
    return value == scalar.place ? scalar : fl_value_object(l, scalar.type, value);
}

static FObject apply_statement_function(FLowering *l, const FExpr *call, const FObject *arguments) {
    FObject *values = arena_alloc(l->arena, (size_t)call->arguments.count * sizeof *values);
    for (int i = 0; i < call->arguments.count; i++)
        values[i] = frozen(l, arguments[i]);
    LIST_FOR (dummy, call->entity->members)
        fl_bind(l, dummy, values[dummy_index]);
    FObject value = fl_scalar(l, call->entity->initializer);
    if (call->type->base != F_CHARACTER)
        return fl_value_object(l, call->type, fl_convert(l, fl_type(l, call->type), value.place));
    FObject result = fl_temporary(l, call->type, 0, NULL, value.length);
    fl_store(l, &result, &value);
    return result;
}

static FObject apply_call(FLowering *l, const FExpr *call, FObject *arguments) {
    for (int i = 0; i < call->arguments.count; i++)
        arguments[i] = in_own_type(l, arguments[i]);
    if (call->entity->kind == FE_STATEMENT_FUNCTION)
        return apply_statement_function(l, call, arguments);
    return fl_call(l, call, arguments);
}

static FObject apply(FLowering *l, const FExpr *operation, FObject *operands) {
    if (operation->kind == FX_CALL)
        return apply_call(l, operation, operands);
    if (operation->kind != FX_INTRINSIC)
        return fl_apply_operator(l, operation, operands);
    const FIntrinsic *row = find_intrinsic(operation->text);
    FIntrinsicCall call = intrinsic_call(l, operation, row, operands);
    if (row->object)
        return row->object(&call);
    return fl_value_object(l, operation->type, fl_convert(l, call.type, row->number(&call)));
}

/* Programs count on these not being evaluated in vain, as in `present(x) .and. x > 0`. */
static bool is_conditional_operand(const FExpr *operation, int index) {
    if (operation->kind == FX_BINARY)
        return index == 1 && (strcmp(operation->text, ".and.") == 0 || strcmp(operation->text, ".or.") == 0);
    return fl_is_intrinsic(operation, "merge") && index < 2 && operation->type->base != F_CHARACTER;
}

static FObject apply_to_objects(FLowering *l, const FExpr *operation) {
    FExprList sources = operands_of(operation);
    FObject *operands = arena_alloc(l->arena, (size_t)sources.count * sizeof *operands);
    LIST_FOR (source, sources) {
        if (source && is_conditional_operand(operation, source_index))
            operands[source_index] = fl_value_object(l, source->type, fl_value(l, source));
        else if (source)
            operands[source_index] = source->rank ? fl_object(l, source) : fl_scalar(l, source);
    }
    return apply(l, operation, operands);
}

static FObject element_of_operation(FLowering *l, const FArray *array, Node *const *offsets) {
    const FArray *const *arrays = array->details;
    int count = operands_of(array->source).count;
    FObject *operands = arena_alloc(l->arena, (size_t)count * sizeof *operands);
    for (int i = 0; i < count; i++)
        if (arrays[i])
            operands[i] = fl_array_element(l, arrays[i], offsets);
    return apply(l, array->source, operands);
}

/* An optional dummy that is passed on may be absent, so it is not read ahead of the call. */
static FArray *prepare_operand(FLowering *l, const FExpr *operation, const FExpr *operand) {
    bool may_be_absent = operand->kind == FX_NAME && entity_has(operand->entity, F_OPTIONAL);
    return operation->kind == FX_CALL && may_be_absent ? fl_object_array(l, fl_object(l, operand))
                                                       : fl_array(l, operand);
}

static FArray *prepare_operation(FLowering *l, const FExpr *operation) {
    FExprList sources = operands_of(operation);
    const FArray **operands = arena_alloc(l->arena, (size_t)sources.count * sizeof *operands);
    FArray *array = ARENA_NEW(l->arena, FArray);
    *array =
        (FArray){.type = operation->type, .element = element_of_operation, .source = operation, .details = operands};
    LIST_FOR (source, sources) {
        const FArray *operand = operands[source_index] = source ? prepare_operand(l, operation, source) : NULL;
        if (operand && operand->rank > array->rank) {
            array->rank = operand->rank;
            memcpy(array->extents, operand->extents, sizeof array->extents);
        }
    }
    if (operation->type)
        array->length = fl_scalar_object(l, operation->type, NULL).length;
    return array;
}

static FArray *prepare_intrinsic(FLowering *l, const FExpr *source) {
    const FIntrinsic *row = find_intrinsic(source->text);
    FIntrinsicCall call = intrinsic_call(l, source, row, NULL);
    return row->whole(&call);
}

/* Statement functions and nested constructors are lowered anew at each use, which can take exponential time. */
static void count_part(FLowering *l) {
    if (++l->parts_lowered > MOST_PARTS)
        fl_error(l, l->loc, "this statement expands to more than %d operands", MOST_PARTS);
}

FObject fl_scalar(FLowering *l, const FExpr *expression) {
    count_part(l);
    if (expression->rank > 0)
        fl_error(l, expression->loc, "a scalar is needed here, not an array");
    if (fl_is_designator(expression))
        return fl_designated(l, expression);
    if (fl_is_elemental(expression) || expression->kind == FX_CALL)
        return apply_to_objects(l, expression);
    if (expression->kind == FX_INTRINSIC)
        return fl_array_element(l, prepare_intrinsic(l, expression), NULL);
    if (expression->kind == FX_STRUCTURE)
        return fl_structure(l, expression);
    if (expression->kind != FX_CONSTANT)
        fl_error(l, expression->loc, "device code cannot use this kind of expression");
    return fl_constant(l, expression);
}

Node *fl_scalar_index(FLowering *l, const FExpr *expression) {
    return fl_as_index(l, fl_scalar(l, expression).place);
}

FArray *fl_array(FLowering *l, const FExpr *expression) {
    count_part(l);
    if (expression->rank == 0)
        return fl_object_array(l, frozen(l, fl_scalar(l, expression)));
    if (fl_is_designator(expression))
        return fl_designator_array(l, expression);
    if (fl_is_elemental(expression))
        return prepare_operation(l, expression);
    if (expression->kind == FX_INTRINSIC)
        return prepare_intrinsic(l, expression);
    if (expression->kind == FX_ARRAY)
        return fl_constructor(l, expression);
    if (expression->kind != FX_CALL && expression->kind != FX_CONSTANT)
        fl_error(l, expression->loc, "device code cannot use this kind of expression");
    return fl_object_array(l, fl_object(l, expression));
}

FObject fl_object(FLowering *l, const FExpr *expression) {
    if (fl_is_designator(expression))
        return fl_designator_object(l, expression);
    if (expression->rank == 0)
        return in_own_type(l, fl_scalar(l, expression));
    if (expression->kind == FX_CONSTANT)
        return fl_constant(l, expression);
    if (expression->kind == FX_CALL && !fl_is_elemental(expression))
        return apply_to_objects(l, expression);
    return fl_materialize(l, fl_array(l, expression), NULL);
}

Node *fl_value(FLowering *l, const FExpr *expression) {
    bool distributed = l->distributes_arrays;
    l->distributes_arrays = false;
    NodeList *outer = fl_begin_block(l);
    FObject value = in_own_type(l, fl_scalar(l, expression));
    l->distributes_arrays = distributed;
    return fl_end_block_with_value(l, outer, value.place);
}

Node *fl_number_value(FLowering *l, const FExpr *written) {
    const FExpr *number = fl_resolve(l, written);
    if (number->type->base != F_INTEGER && number->type->base != F_REAL)
        fl_error(l, written->loc, "expected a number");
    return fl_value(l, number);
}

void fl_call_statement(FLowering *l, const FExpr *call) {
    NodeList *outer = fl_begin_block(l);
    bool has_array = false;
    LIST_FOR (argument, call->arguments)
        has_array |= argument && argument->rank > 0;
    if (has_array && fl_is_elemental(call)) {
        const FArray *array = prepare_operation(l, call);
        FNest nest;
        fl_begin_nest(l, &nest, array->rank, array->extents);
        fl_array_element(l, array, nest.offsets);
        fl_emit(l, fl_end_nest(l, &nest, false));
    } else {
        apply_to_objects(l, call);
    }
    fl_emit_block(l, outer);
}
