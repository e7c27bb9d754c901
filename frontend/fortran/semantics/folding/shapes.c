/* Constant shapes, and the parts of constants that designators pick. */
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

int64_t sema_element_count(const Shape *shape) {
    int64_t count = 1;
    for (int i = 0; i < shape->rank; i++)
        if (__builtin_mul_overflow(count, shape->extents[i], &count))
            return INT64_MAX;
    return count;
}

FValue *sema_array_new(Arena *arena, const Shape *shape) {
    FValue *array = ARENA_NEW(arena, FValue);
    for (int i = 0; i < shape->rank; i++)
        LIST_PUSH(arena, array->extents, shape->extents[i]);
    return array;
}

FValue *sema_broadcast(Arena *arena, const FValue *scalar, const Shape *shape) {
    FValue *array = sema_array_new(arena, shape);
    for (int64_t left = sema_element_count(shape); left > 0; left--)
        LIST_PUSH(arena, array->elements, scalar);
    return array;
}

static bool progression_of(const FExpr *first, const FExpr *last, const FExpr *step, Progression *progression) {
    if (!first || !last || first->kind != FX_CONSTANT || last->kind != FX_CONSTANT ||
        (step && step->kind != FX_CONSTANT))
        return false;
    *progression = (Progression){.first = first->value->integer, .step = step ? step->value->integer : 1};
    int64_t span;
    if (!progression->step || __builtin_sub_overflow(last->value->integer, progression->first, &span) ||
        __builtin_add_overflow(span, progression->step, &span) || span == INT64_MIN)
        return false;
    progression->count = span / progression->step < 0 ? 0 : span / progression->step;
    return true;
}

bool sema_progression(const FExpr *range, const FBounds *defaults, Progression *progression) {
    const FExpr *first = range->operands[0] || !defaults ? range->operands[0] : defaults->lower;
    const FExpr *last = range->operands[1] || !defaults ? range->operands[1] : defaults->upper;
    return progression_of(first, last, range->operands[2], progression);
}

static bool declared_extent(const FBounds *bounds, int64_t *extent) {
    Progression indices;
    if (!progression_of(bounds->lower, bounds->upper, NULL, &indices))
        return false;
    *extent = indices.count;
    return true;
}

bool sema_entity_shape(const FEntity *entity, Shape *shape) {
    shape->rank = entity->bounds.count;
    if (shape->rank > F_MAX_RANK)
        return false;
    for (int i = 0; i < shape->rank; i++)
        if (!declared_extent(&entity->bounds.items[i], &shape->extents[i]))
            return false;
    return true;
}

const FEntity *sema_whole_array(const FExpr *array) {
    bool is_named = array->kind == FX_NAME || array->kind == FX_COMPONENT || array->kind == FX_CONSTANT;
    return is_named && array->entity && array->entity->shape != F_SCALAR ? array->entity : NULL;
}

static bool section_extent(const FExpr *section, int dimension, int64_t *extent) {
    for (int i = 0; i < section->arguments.count; i++) {
        const FExpr *subscript = section->arguments.items[i];
        if (!subscript->rank || dimension-- > 0)
            continue;
        if (subscript->kind != FX_RANGE)
            return sema_extent(subscript, 0, extent);
        Progression indices;
        if (!sema_progression(subscript, &section->operands[0]->entity->bounds.items[i], &indices))
            return false;
        *extent = indices.count;
        return true;
    }
    return false;
}

static bool constructor_extent(const FExpr *constructor, int64_t *extent) {
    *extent = 0;
    LIST_FOR (item, constructor->arguments) {
        int64_t count = 1;
        if (item->rank > 1 || (item->rank && !sema_extent(item, 0, &count)) ||
            __builtin_add_overflow(*extent, count, extent))
            return false;
    }
    return true;
}

bool sema_extent(const FExpr *array, int dimension, int64_t *extent) {
    if (!array || dimension < 0 || dimension >= array->rank)
        return false;
    if (sema_is_constant(array)) {
        *extent = array->value->extents.items[dimension];
        return true;
    }
    const FEntity *whole = sema_whole_array(array);
    if (whole)
        return declared_extent(&whole->bounds.items[dimension], extent);
    if (array->kind == FX_ARRAY)
        return constructor_extent(array, extent);
    if (array->kind == FX_INTRINSIC && strcmp(array->text, "shape") == 0) {
        *extent = array->arguments.items[0]->rank;
        return *extent > 0;
    }
    if (array->kind == FX_SUBSCRIPTS)
        return section_extent(array, dimension, extent);
    if (array->kind == FX_IMPLIED_DO)
        return false;
    return sema_extent(array->operands[0], dimension, extent) || sema_extent(array->operands[1], dimension, extent);
}

typedef LIST(int64_t) IndexList;

static bool indices_of(Arena *arena, const FExpr *subscript, const FBounds *bounds, IndexList *indices) {
    if (subscript->kind == FX_RANGE) {
        Progression steps;
        if (!sema_progression(subscript, bounds, &steps) || steps.count > ELEMENT_LIMIT)
            return false;
        for (int64_t i = 0; i < steps.count; i++)
            LIST_PUSH(arena, *indices, steps.first + i * steps.step);
        return true;
    }
    if (!sema_is_constant(subscript))
        return false;
    if (!subscript->rank)
        LIST_PUSH(arena, *indices, subscript->value->integer);
    LIST_FOR (element, subscript->value->elements)
        LIST_PUSH(arena, *indices, element->integer);
    return true;
}

/* Repeats the positions so far for each index of one more dimension. */
static bool select_along(Arena *arena, const FExpr *subscript, const FBounds *bounds, int64_t stride,
                         Selection *selection) {
    IndexList indices = {0};
    if (!indices_of(arena, subscript, bounds, &indices) ||
        (int64_t)indices.count * selection->positions.count > ELEMENT_LIMIT)
        return false;
    Selection wider = {.shape = selection->shape};
    if (subscript->rank)
        wider.shape.extents[wider.shape.rank++] = indices.count;
    LIST_FOR (index, indices) {
        if (index < bounds->lower->value->integer || index > bounds->upper->value->integer)
            return false;
        LIST_FOR (position, selection->positions)
            LIST_PUSH(arena, wider.positions, position + (index - bounds->lower->value->integer) * stride);
    }
    *selection = wider;
    return true;
}

bool sema_select(Arena *arena, const FExpr *designator, Selection *selection) {
    bool has_subscripts = designator->kind == FX_SUBSCRIPTS;
    const FEntity *array = has_subscripts ? designator->operands[0]->entity : designator->entity;
    Shape shape;
    if (!sema_entity_shape(array, &shape) || sema_element_count(&shape) > ELEMENT_LIMIT)
        return false;
    *selection = (Selection){0};
    LIST_PUSH(arena, selection->positions, 0);
    const FExpr everything = {.kind = FX_RANGE, .rank = 1};
    int64_t stride = 1;
    for (int i = 0; i < shape.rank; i++) {
        const FExpr *subscript = has_subscripts ? designator->arguments.items[i] : &everything;
        if (!select_along(arena, subscript, &array->bounds.items[i], stride, selection))
            return false;
        stride *= shape.extents[i];
    }
    return true;
}

static const FValue *selected_elements(Arena *arena, const FExpr *designator, const FValue *array) {
    const FExpr *base = designator->operands[0];
    Selection selection;
    if ((base->kind == FX_COMPONENT && base->operands[0]->rank) || !sema_select(arena, designator, &selection))
        return NULL;
    FValue *section = sema_array_new(arena, &selection.shape);
    LIST_FOR (position, selection.positions) {
        if (position >= array->elements.count)
            return NULL;
        LIST_PUSH(arena, section->elements, array->elements.items[position]);
    }
    return designator->rank ? section : section->elements.items[0];
}

/* In a module file, one scalar may stand for all the elements of a component. */
static const FValue *with_rank(const FValue *value, int rank) {
    return value && value->extents.count == rank ? value : NULL;
}

static const FValue *selected_component(const Folding *folding) {
    const FExpr *structure = folding->arguments.items[0];
    const FEntityList components = structure->type->derived->members;
    for (int i = 0; i < components.count && i < structure->value->elements.count; i++)
        if (components.items[i]->name == folding->name && !entity_is_indirect(components.items[i]))
            return with_rank(structure->value->elements.items[i], components.items[i]->bounds.count);
    return NULL;
}

static const FValue *selected_characters(const Folding *folding) {
    const FExpr *string = folding->arguments.items[0], *first = folding->arguments.items[1];
    int64_t begin = first ? first->value->integer : 1, length = folding->type->length;
    if (length == 0)
        return sema_character_value(folding->arena, "", 0, 0);
    if (length < 0 || begin < 1 || begin - 1 > string->type->length - length)
        return NULL;
    return sema_character_value(folding->arena, string->value->characters + begin - 1, length, length);
}

const FValue *sema_designated_value(Arena *arena, const FExpr *designator) {
    FExprKind kind = designator->kind;
    if (kind == FX_CONSTANT)
        return designator->value;
    if (kind == FX_NAME) {
        const FEntity *entity = designator->entity;
        return entity_has(entity, F_PARAMETER) && sema_is_constant(entity->initializer) ? entity->initializer->value
                                                                                        : NULL;
    }
    if (kind != FX_SUBSCRIPTS && kind != FX_COMPONENT && kind != FX_SUBSTRING)
        return NULL;
    const FValue *whole = sema_designated_value(arena, designator->operands[0]);
    if (!whole || kind == FX_SUBSCRIPTS)
        return whole ? selected_elements(arena, designator, whole) : NULL;
    if (kind == FX_COMPONENT && whole->extents.count && designator->entity->bounds.count)
        return NULL;
    FExpr *arguments[] = {sema_constant_new(arena, designator->loc, designator->operands[0]->type, whole),
                          kind == FX_SUBSTRING ? designator->arguments.items[0]->operands[0] : NULL};
    Folding folding = {arena,
                       kind == FX_COMPONENT ? designator->entity->name : NULL,
                       designator->type,
                       {.items = arguments, .count = COUNT_OF(arguments)}};
    return sema_fold_elementwise(&folding, kind == FX_COMPONENT ? selected_component : selected_characters);
}
