/* Constants, and the constructors of structures and arrays. */
#include "frontend/fortran/lower/expressions/arrays.h"

static Node *string_constant(FLowering *l, const char *bytes, int64_t length) {
    int64_t size = length ? length : 1; /* C has no empty arrays. */
    const Type *type = type_array(l->arena, type_basic(BASIC_UNSIGNED_CHAR), size);
    Node *string = fl_node(l, NODE_STRING, type, NULL, NULL, NULL);
    string->text = length ? bytes : " ";
    string->text_length = (size_t)size;
    return string;
}

static Node *initializer_list(FLowering *l, const Type *type, NodeList parts) {
    Node *list = node_new(l->arena, NODE_INITIALIZER_LIST, l->loc, parts.count);
    list->type = type;
    LIST_FOR (part, parts)
        list->kids[part_index] = part;
    return list;
}

static Node *shaped_value(FLowering *l, const FType *type, const Type *shape, int rank, const FValue *value,
                          int *position);

/* The components of a parent type may lie in a member of their own. */
static Node *designate_member(FLowering *l, const Node *place, Node *value) {
    Node *part = fl_node(l, NODE_DESIGNATED, NULL, value, NULL, NULL);
    part->member = place->member;
    const Node *record = place->kids[0];
    if (record->kind != NODE_MEMBER)
        return part;
    return designate_member(l, record, initializer_list(l, record->type, (NodeList){.items = &part, .count = 1}));
}

static Node *structure_value(FLowering *l, const FType *type, const FValue *value) {
    const Type *record = fl_type(l, type);
    Node *whole = fl_node(l, NODE_VAR, record, NULL, NULL, NULL); /* Only to find the members by. */
    NodeList parts = {0};
    LIST_FOR (component, type->derived->members) {
        const FValue *given = component_index < value->elements.count ? value->elements.items[component_index] : NULL;
        if (!given || entity_is_indirect(component))
            continue;
        FObject part = fl_component(l, whole, type, component);
        int position = 0;
        Node *initial = shaped_value(l, component->type, part.place->type, part.rank, given, &position);
        LIST_PUSH(l->arena, parts, designate_member(l, part.place, initial));
    }
    return initializer_list(l, record, parts);
}

static Node *scalar_value(FLowering *l, const FType *type, const FValue *value) {
    if (type->base == F_CHARACTER)
        return string_constant(l, value->characters, type->length);
    if (type->base == F_DERIVED)
        return structure_value(l, type, value);
    const Type *own = fl_type(l, type);
    if (type->base == F_COMPLEX)
        return fl_make_complex(l, own, fl_real(l, own->base, value->real), fl_real(l, own->base, value->imaginary));
    return type->base == F_REAL ? fl_real(l, own, value->real) : fl_integer(l, own, value->integer);
}

/* Fills the nested arrays of `shape` from the elements at `*position` on, or all with one scalar. */
static Node *shaped_value(FLowering *l, const FType *type, const Type *shape, int rank, const FValue *value,
                          int *position) {
    if (rank == 0)
        return scalar_value(l, type, value->extents.count ? value->elements.items[(*position)++] : value);
    NodeList parts = {0};
    for (int64_t i = 0; i < shape->length && (!value->extents.count || *position < value->elements.count); i++) {
        Node *element = shaped_value(l, type, shape->base, rank - 1, value, position);
        Node *part = fl_node(l, NODE_DESIGNATED, NULL, element, NULL, NULL);
        part->integer = (uint64_t)i;
        LIST_PUSH(l->arena, parts, part);
    }
    return initializer_list(l, shape, parts);
}

Node *fl_initializer(FLowering *l, const FExpr *constant) {
    if (constant->kind != FX_CONSTANT)
        fl_error(l, constant->loc, "this initial value could not be worked out");
    const Type *shape = fl_type(l, constant->type);
    LIST_FOR (extent, constant->value->extents)
        shape = type_array(l->arena, shape, extent ? extent : 1);
    int position = 0;
    return shaped_value(l, constant->type, shape, constant->value->extents.count, constant->value, &position);
}

FObject fl_constant(FLowering *l, const FExpr *constant) {
    FObject object = fl_value_object(l, constant->type, fl_initializer(l, constant));
    if (object.place->kind != NODE_INITIALIZER_LIST)
        return object;
    /* One table in memory serves all threads. */
    object.place =
        fl_declare(l, "constant", type_qualified(l->arena, object.place->type, QUALIFIER_CONST), object.place);
    object.place->symbol->storage = STORAGE_STATIC;
    LIST_FOR (extent, constant->value->extents) {
        bool is_named = constant->entity && extent_index < constant->entity->bounds.count;
        const FExpr *lower = is_named ? constant->entity->bounds.items[extent_index].lower : NULL;
        object.dimensions[object.rank++] =
            (FDimension){.lower = lower ? fl_scalar_index(l, lower) : fl_index(l, 1), .extent = fl_index(l, extent)};
    }
    return object;
}

FObject fl_structure(FLowering *l, const FExpr *constructor) {
    const Type *record = fl_type(l, constructor->type);
    Node *whole = fl_declare(l, "structure", record, initializer_list(l, record, (NodeList){0}));
    LIST_FOR (given, constructor->arguments) {
        const FEntity *component = constructor->type->derived->members.items[given_index];
        if (!given || fl_is_intrinsic(given, "null"))
            continue;
        if (entity_is_indirect(component))
            fl_error(l, given->loc,
                     "in device code, a constructor cannot set the pointer or allocatable component '%s'",
                     component->name);
        const FArray *value = fl_array(l, given);
        fl_store_array(l, fl_object_array(l, fl_component(l, whole, constructor->type, component)), value, NULL);
    }
    return fl_value_object(l, constructor->type, whole);
}

static bool are_scalars(FExprList items) {
    LIST_FOR (item, items)
        if (item->kind == FX_IMPLIED_DO || item->rank > 0)
            return false;
    return true;
}

static void begin_implied_do(FLowering *l, const FExpr *item, FTriplet *indices, FNest *nest) {
    *indices = fl_triplet(l, item->operands[1], NULL);
    fl_begin_nest(l, nest, 1, &indices->count);
    fl_bind_index(l, item->operands[0], fl_triplet_at(l, *indices, nest->offsets[0]));
}

static Node *count_items(FLowering *l, FExprList items);

static Node *count_implied_do(FLowering *l, const FExpr *item) {
    if (are_scalars(item->arguments))
        return fl_binary(l, NODE_MULTIPLY, fl_triplet(l, item->operands[1], NULL).count,
                         fl_index(l, item->arguments.count));
    Node *count = fl_declare(l, "count", type_basic(BASIC_LONG), fl_index(l, 0));
    FTriplet indices;
    FNest nest;
    begin_implied_do(l, item, &indices, &nest);
    Node *inner = count_items(l, item->arguments);
    fl_increase(l, count, inner);
    fl_emit(l, fl_end_nest(l, &nest, false));
    /* A constant size keeps the array out of scratch memory. */
    return inner->kind == NODE_INTEGER ? fl_binary(l, NODE_MULTIPLY, indices.count, inner) : count;
}

static Node *count_items(FLowering *l, FExprList items) {
    Node *count = fl_index(l, 0);
    LIST_FOR (item, items) {
        Node *size = item->kind == FX_IMPLIED_DO ? count_implied_do(l, item)
                     : item->rank > 0            ? fl_array_size(l, fl_array(l, item))
                                                 : fl_index(l, 1);
        count = fl_binary(l, NODE_ADD, count, size);
    }
    return count;
}

static void store_item(FLowering *l, const FArray *result, Node *offset, FObject value) {
    FObject target = fl_array_element(l, result, &offset);
    fl_store(l, &target, &value);
}

static void append_items(FLowering *l, const FArray *result, Node *position, FExprList items) {
    LIST_FOR (item, items) {
        FNest nest;
        FTriplet indices;
        if (item->kind == FX_IMPLIED_DO) {
            begin_implied_do(l, item, &indices, &nest);
            append_items(l, result, position, item->arguments);
        } else {
            const FArray *values = fl_array(l, item);
            fl_begin_nest(l, &nest, values->rank, values->extents);
            store_item(l, result, position, fl_array_element(l, values, nest.offsets));
            fl_increase(l, position, fl_index(l, 1));
        }
        fl_emit(l, fl_end_nest(l, &nest, false));
    }
}

static FObject element_of_implied_do(FLowering *l, const FArray *array, Node *const *offsets) {
    fl_bind_index(l, array->source->operands[0], fl_triplet_at(l, *(const FTriplet *)array->details, offsets[0]));
    Node *value = fl_scalar(l, array->source->arguments.items[0]).place;
    return fl_value_object(l, array->type, fl_convert(l, fl_type(l, array->type), value));
}

/* [(f(i), i = 1, n)] needs no storage. */
static FArray *prepare_implied_do(FLowering *l, const FType *type, const FExpr *item) {
    FTriplet *indices = ARENA_NEW(l->arena, FTriplet);
    *indices = fl_triplet(l, item->operands[1], NULL);
    FArray *array = fl_new_array(l, type, 1, &indices->count);
    array->element = element_of_implied_do;
    array->source = item;
    array->details = indices;
    return array;
}

FArray *fl_constructor(FLowering *l, const FExpr *constructor) {
    FExprList items = constructor->arguments;
    const FExpr *only = items.count == 1 ? items.items[0] : NULL;
    if (only && only->kind == FX_IMPLIED_DO && only->arguments.count == 1 && are_scalars(only->arguments) &&
        constructor->type->base != F_CHARACTER)
        return prepare_implied_do(l, constructor->type, only);
    Node *count = count_items(l, items);
    FArray *result = fl_object_array(l, fl_temporary(l, constructor->type, 1, &count, NULL));
    if (are_scalars(items)) {
        LIST_FOR (item, items)
            store_item(l, result, fl_index(l, item_index), fl_scalar(l, item));
    } else {
        append_items(l, result, fl_declare(l, "position", type_basic(BASIC_LONG), fl_index(l, 0)), items);
    }
    return result;
}
