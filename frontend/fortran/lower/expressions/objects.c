/* Objects: their elements, temporaries, and copying between them. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

static FObject *kept(FLowering *l, FObject object) {
    return memcpy(ARENA_NEW(l->arena, FObject), &object, sizeof object);
}

void fl_bind(FLowering *l, const FEntity *entity, FObject object) {
    map_put(l->arena, &l->bound_objects, entity, kept(l, object));
}

FObject fl_scalar_object(FLowering *l, const FType *type, Node *place) {
    bool has_length = type->base == F_CHARACTER && type->length != LENGTH_UNKNOWN;
    return (FObject){.type = type, .place = place, .length = has_length ? fl_index(l, type->length) : NULL};
}

FObject fl_value_object(FLowering *l, const FType *type, Node *value) {
    FObject object = fl_scalar_object(l, type, value);
    object.is_value = true;
    return object;
}

FObject fl_character_value(const FType *type, Node *bytes, Node *length) {
    return (FObject){.type = type, .place = bytes, .length = length, .is_value = true};
}

/* C has no empty arrays. */
static const Type *array_type(FLowering *l, const Type *element, Node *extent) {
    Node *length = fl_extreme(l, true, extent, fl_index(l, 1));
    if (length->kind == NODE_INTEGER)
        return fl_fixed_array_type(l, element, (int64_t)length->integer);
    return type_variable_array(l->arena, element, length);
}

static void set_contiguous_strides(FLowering *l, FObject *array) {
    FDimension *dimensions = array->dimensions;
    array->is_contiguous = true;
    dimensions[0].stride = fl_index(l, 1);
    for (int i = 1; i < array->rank; i++)
        dimensions[i].stride = fl_binary(l, NODE_MULTIPLY, dimensions[i - 1].stride, dimensions[i - 1].extent);
}

FObject fl_temporary(FLowering *l, const FType *type, int rank, Node *const *extents, Node *length) {
    FObject object = fl_value_object(l, type, NULL);
    object.rank = rank;
    if (type->base == F_CHARACTER && !object.length) {
        if (!length)
            fl_error(l, l->loc, "device code cannot hold this character value, whose length it does not know");
        object.length = fl_stable(l, length);
    }
    const Type *element = fl_type(l, type);
    if (object.length)
        element = array_type(l, element->base, rank ? object.length : fl_extent_limit(l, object.length));
    const Type *nested = element;
    Node *room = fl_index(l, 1);
    bool has_spare_room = false;
    for (int i = 0; i < rank; i++) {
        if (!extents[i])
            fl_error(l, l->loc, "an assumed-size array cannot be copied, since its size is not known");
        Node *extent = fl_stable(l, extents[i]), *limit = fl_extent_limit(l, extent);
        object.dimensions[i] = (FDimension){.lower = fl_index(l, 1), .extent = extent};
        nested = array_type(l, nested, extent);
        room = fl_binary(l, NODE_MULTIPLY, room, limit);
        has_spare_room |= limit != extent;
    }
    object.place = fl_declare(l, "temporary", has_spare_room ? array_type(l, element, room) : nested, NULL);
    if (has_spare_room)
        set_contiguous_strides(l, &object);
    return object;
}

Node *fl_element(FLowering *l, const FObject *array, Node *const *offsets) {
    Node *place = array->place;
    if (array->rank && array->dimensions[0].stride) {
        Node *index = fl_index(l, 0);
        for (int i = array->rank - 1; i >= 0; i--)
            if (offsets[i]->kind != NODE_INTEGER || offsets[i]->integer)
                index =
                    fl_binary(l, NODE_ADD, index, fl_binary(l, NODE_MULTIPLY, offsets[i], array->dimensions[i].stride));
        return fl_subscript(l, place, index);
    }
    for (int i = array->rank - 1; i >= 0; i--)
        place = fl_subscript(l, place, offsets[i]);
    return place;
}

bool fl_is_contiguous(const FObject *array) {
    return array->rank == 0 || !array->dimensions[0].stride || array->is_contiguous;
}

FObject fl_with_strides(FLowering *l, FObject array) {
    Node *origin[F_MAX_RANK] = {0};
    for (int i = 0; i < array.rank; i++)
        origin[i] = fl_index(l, 0);
    if (array.rank && array.dimensions[0].stride && array.place->type->kind == TYPE_POINTER)
        return array;
    array.place = fl_unary(l, NODE_ADDRESS, fl_element(l, &array, origin));
    if (array.rank && !array.dimensions[0].stride)
        set_contiguous_strides(l, &array);
    return array;
}

FArray *fl_new_array(FLowering *l, const FType *type, int rank, Node *const *extents) {
    FArray *array = ARENA_NEW(l->arena, FArray);
    *array = (FArray){.type = type, .rank = rank, .length = fl_scalar_object(l, type, NULL).length};
    for (int i = 0; i < rank; i++)
        array->extents[i] = extents[i] ? fl_stable(l, extents[i]) : NULL;
    return array;
}

static FObject element_of_object(FLowering *l, const FArray *array, Node *const *offsets) {
    const FObject *object = array->details;
    if (object->rank == 0)
        return *object;
    return (FObject){.type = object->type,
                     .place = fl_element(l, object, offsets),
                     .length = object->length,
                     .is_present = object->is_present,
                     .is_value = object->is_value};
}

FArray *fl_object_array(FLowering *l, FObject object) {
    Node *extents[F_MAX_RANK];
    for (int i = 0; i < object.rank; i++)
        extents[i] = object.dimensions[i].extent;
    FArray *array = fl_new_array(l, object.type, object.rank, extents);
    array->length = object.length;
    array->element = element_of_object;
    array->details = kept(l, object);
    return array;
}

FObject fl_array_element(FLowering *l, const FArray *array, Node *const *offsets) {
    return array->element(l, array, offsets);
}

Node *fl_array_size(FLowering *l, const FArray *array) {
    Node *size = fl_index(l, 1);
    for (int i = 0; i < array->rank; i++) {
        if (!array->extents[i])
            fl_error(l, l->loc, "the size of an assumed-size array is not known");
        size = fl_binary(l, NODE_MULTIPLY, size, array->extents[i]);
    }
    return size;
}

/* gfortran lets integers and logicals be assigned to each other. */
static bool is_whole_number(const FType *type) {
    return type->base == F_INTEGER || type->base == F_LOGICAL;
}

void fl_store(FLowering *l, const FObject *to, const FObject *from) {
    if (!sema_can_assign(to->type, from->type) && !(is_whole_number(to->type) && is_whole_number(from->type)))
        fl_error(l, l->loc, "a value of %s cannot be assigned to %s", sema_type_name(l->arena, from->type),
                 sema_type_name(l->arena, to->type));
    const FEntity *allocatable = to->type->base == F_DERIVED ? type_allocatable_component(to->type) : NULL;
    if (allocatable)
        fl_error(l, l->loc, "device code cannot assign a whole '%s', since that would allocate its component '%s'",
                 to->type->derived->name, allocatable->name);
    if (to->type->base == F_CHARACTER)
        fl_store_characters(l, to, from);
    else if (to->type->base == F_LOGICAL && from->type->base == F_INTEGER)
        fl_assign(l, to->place, fl_binary(l, NODE_NOT_EQUAL, from->place, fl_index(l, 0)));
    else
        fl_assign(l, to->place, from->place);
}

void fl_store_array(FLowering *l, const FArray *to, const FArray *from, const FArray *mask) {
    FNest nest;
    fl_begin_nest(l, &nest, to->rank, to->extents);
    Node *condition = mask ? fl_array_element(l, mask, nest.offsets).place : NULL;
    NodeList *outer = fl_begin_block(l);
    FObject value = fl_array_element(l, from, nest.offsets), target = fl_array_element(l, to, nest.offsets);
    fl_store(l, &target, &value);
    fl_end_block_if(l, outer, condition);
    fl_emit(l, fl_end_nest(l, &nest, true));
}

FObject fl_materialize(FLowering *l, const FArray *array, const FArray *mask) {
    FObject copy = fl_temporary(l, array->type, array->rank, array->extents, array->length);
    fl_store_array(l, fl_object_array(l, copy), array, mask);
    return copy;
}

void fl_copy(FLowering *l, const FObject *to, const FObject *from) {
    const FArray *source = fl_object_array(l, *from);
    fl_store_array(l, fl_object_array(l, *to), source, NULL);
}

FObject fl_contiguous(FLowering *l, FObject object) {
    return fl_is_contiguous(&object) ? object : fl_materialize(l, fl_object_array(l, object), NULL);
}
