/* Variables and their parts. At most one part of a designator has a rank: in a(1:n)%b(3) it is a(1:n). That part is
 * prepared as a section, and what follows it is applied to each element. */
#include "frontend/fortran/lower/expressions/arrays.h"
#include "frontend/fortran/lower/program.h"

/* One subscript of a section: a single offset, a triplet of offsets, or a vector of indices. */
typedef struct Selector {
    FTriplet offsets; /* Only `first`, for a single one. */
    const FArray *vector;
} Selector;

typedef struct Section {
    const FExpr *part;
    FObject array;
    Selector selectors[F_MAX_RANK];
    bool has_vector;
    bool is_contiguous;
} Section;

/* A part of the designator, and the element that stands for it. */
typedef struct Anchor {
    const FExpr *part;
    FObject element;
} Anchor;

bool fl_is_designator(const FExpr *expression) {
    FExprKind kind = expression->kind;
    return kind == FX_NAME || kind == FX_COMPONENT || kind == FX_SUBSCRIPTS || kind == FX_SUBSTRING;
}

static Node *offset_of(FLowering *l, const FDimension *dimension, Node *index) {
    return fl_binary(l, NODE_SUBTRACT, fl_as_index(l, index), dimension->lower);
}

static FObject element_of(FLowering *l, const FObject *array, Node *const *offsets) {
    return (FObject){.type = array->type,
                     .place = fl_element(l, array, offsets),
                     .length = array->length,
                     .is_value = array->is_value};
}

static void check_subscript_count(FLowering *l, const FExpr *part, const FObject *array) {
    if (part->arguments.count != array->rank)
        fl_error(l, part->loc, "this array has %d dimensions, not %d", array->rank, part->arguments.count);
}

/* Subscripts that call functions or hold statements go into locals, so that the element can be used more than once. */
static Node *subscript_value(FLowering *l, const FExpr *subscript) {
    return fl_once(l, fl_scalar(l, subscript).place);
}

static FObject named_constant(FLowering *l, FEntity *entity) {
    FExpr value = *entity->initializer;
    if (value.kind == FX_CONSTANT) {
        value.entity = entity; /* It has the lower bounds. */
        return fl_constant(l, &value);
    }
    bool distributes = l->distributes_arrays;
    l->distributes_arrays = false;
    FObject computed = fl_local_like(l, entity);
    fl_store_array(l, fl_object_array(l, computed), fl_array(l, &value), NULL);
    l->distributes_arrays = distributes;
    computed.is_value = true;
    return computed;
}

static FObject evaluate(FLowering *l, const FExpr *part, const Anchor *anchor) {
    FObject object;
    if (anchor && part == anchor->part)
        return anchor->element;
    if (!fl_is_designator(part))
        return fl_object(l, part);
    if (part->kind == FX_NAME) {
        const FObject *bound = map_get(&l->bound_objects, part->entity);
        if (!bound && entity_has(part->entity, F_PARAMETER) && part->entity->initializer)
            return named_constant(l, part->entity);
        return bound ? *bound : fl_variable(l, part);
    }
    if (part->kind == FX_COMPONENT && !anchor && fl_find_path(l, part, &object))
        return object;
    object = evaluate(l, part->operands[0], anchor);
    if (part->kind == FX_COMPONENT)
        return fl_component(l, object.is_value ? fl_once(l, object.place) : object.place, object.type, part->entity);
    if (part->kind == FX_SUBSTRING)
        return fl_substring(l, &object, part->arguments.items[0]);
    Node *offsets[F_MAX_RANK];
    check_subscript_count(l, part, &object);
    LIST_FOR (subscript, part->arguments)
        offsets[subscript_index] = offset_of(l, &object.dimensions[subscript_index], subscript_value(l, subscript));
    object = element_of(l, &object, offsets);
    if (object.place->kind == NODE_SUBSCRIPT && !object.place->spelling)
        object.place->spelling = part->spelling;
    return object;
}

FObject fl_designated(FLowering *l, const FExpr *designator) {
    return evaluate(l, designator, NULL);
}

static bool is_section(const FExpr *part) {
    LIST_FOR (subscript, part->arguments)
        if (subscript->rank > 0 || subscript->kind == FX_RANGE)
            return true;
    return false;
}

static const FExpr *ranked_part(const FExpr *part, bool is_subscripted) {
    if (part->kind == FX_SUBSCRIPTS)
        return is_section(part) ? part : ranked_part(part->operands[0], true);
    if (part->kind == FX_SUBSTRING ||
        (part->kind == FX_COMPONENT && (is_subscripted || part->entity->shape == F_SCALAR)))
        return ranked_part(part->operands[0], false);
    return part;
}

bool fl_is_whole(const FExpr *designator) {
    return (designator->kind == FX_NAME || designator->kind == FX_COMPONENT) &&
           ranked_part(designator, false) == designator;
}

bool fl_is_full_range(const FExpr *subscript) {
    return subscript->kind == FX_RANGE && !subscript->operands[0] && !subscript->operands[1] && !subscript->operands[2];
}

/* Whole dimensions, then at most one range with no step, then single indices. */
static bool keeps_contiguity(FExprList subscripts) {
    int i = 0;
    while (i < subscripts.count && fl_is_full_range(subscripts.items[i]))
        i++;
    i += i < subscripts.count && subscripts.items[i]->kind == FX_RANGE && !subscripts.items[i]->operands[2];
    while (i < subscripts.count && subscripts.items[i]->kind != FX_RANGE && subscripts.items[i]->rank == 0)
        i++;
    return i == subscripts.count;
}

/* `subscript` is NULL for a whole array. */
static Selector prepare_selector(FLowering *l, const FExpr *subscript, const FDimension *dimension) {
    if (!subscript || fl_is_full_range(subscript))
        return (Selector){.offsets = {fl_index(l, 0), fl_index(l, 1), dimension->extent}};
    if (subscript->kind == FX_RANGE) {
        FTriplet offsets = fl_triplet(l, subscript, dimension);
        offsets.first = offset_of(l, dimension, offsets.first);
        return (Selector){.offsets = offsets};
    }
    if (subscript->rank > 0)
        return (Selector){.vector = fl_array(l, subscript)};
    return (Selector){.offsets = {.first = offset_of(l, dimension, fl_stable(l, fl_scalar_index(l, subscript)))}};
}

static FObject element_of_section(FLowering *l, const FArray *array, Node *const *offsets) {
    const Section *section = array->details;
    Node *selected[F_MAX_RANK];
    for (int i = 0; i < section->array.rank; i++) {
        const Selector *selector = &section->selectors[i];
        if (selector->vector)
            selected[i] = offset_of(l, &section->array.dimensions[i],
                                    fl_once(l, fl_array_element(l, selector->vector, offsets++).place));
        else
            selected[i] =
                selector->offsets.step ? fl_triplet_at(l, selector->offsets, *offsets++) : selector->offsets.first;
    }
    return evaluate(l, array->source, &(Anchor){section->part, element_of(l, &section->array, selected)});
}

FArray *fl_designator_array(FLowering *l, const FExpr *designator) {
    if (fl_is_whole(designator))
        return fl_object_array(l, fl_designated(l, designator));
    Section *section = ARENA_NEW(l->arena, Section);
    const FExpr *part = section->part = ranked_part(designator, false);
    bool has_subscripts = part->kind == FX_SUBSCRIPTS;
    section->array = fl_designated(l, has_subscripts ? part->operands[0] : part);
    if (has_subscripts)
        check_subscript_count(l, part, &section->array);
    section->is_contiguous =
        part == designator && fl_is_contiguous(&section->array) && keeps_contiguity(part->arguments);
    Node *extents[F_MAX_RANK];
    int rank = 0;
    for (int i = 0; i < section->array.rank; i++) {
        Selector selector =
            prepare_selector(l, has_subscripts ? part->arguments.items[i] : NULL, &section->array.dimensions[i]);
        /* An assignment to order(order) changes its own subscripts. */
        if (selector.vector && fl_reads_elements_of(designator, part->arguments.items[i]))
            selector.vector = fl_object_array(l, fl_materialize(l, selector.vector, NULL));
        if (selector.vector || selector.offsets.step)
            extents[rank++] = selector.vector ? selector.vector->extents[0] : selector.offsets.count;
        section->has_vector |= selector.vector != NULL;
        section->selectors[i] = selector;
    }
    FArray *array = fl_new_array(l, designator->type, rank, extents);
    if (!array->length && part == designator)
        array->length = section->array.length;
    array->element = element_of_section;
    array->source = designator;
    array->details = section;
    return array;
}

/* How many of the designator's elements fit in one of the array that it is a part of. */
static Node *stride_factor(FLowering *l, const FArray *array, const Node *whole_element, const Node *element) {
    int64_t whole_size = type_size(whole_element->type), size = type_size(element->type);
    if (((const Section *)array->details)->part == array->source)
        return fl_index(l, 1);
    if (array->source->kind == FX_SUBSTRING || size <= 0 || whole_size % size != 0)
        fl_error(l, array->source->loc, "device code cannot pass or associate this part of an array; copy it first");
    return fl_index(l, whole_size / size);
}

static FObject view_of_section(FLowering *l, const FArray *array) {
    const Section *section = array->details;
    Node *origin[F_MAX_RANK];
    for (int i = 0; i < F_MAX_RANK; i++)
        origin[i] = fl_index(l, 0);
    FObject whole = fl_with_strides(l, section->array), view = fl_array_element(l, array, origin);
    Node *factor = stride_factor(l, array, fl_element(l, &whole, origin), view.place);
    view.place = fl_unary(l, NODE_ADDRESS, view.place);
    view.is_contiguous = section->is_contiguous;
    for (int i = 0; i < whole.rank; i++) {
        Node *step = section->selectors[i].offsets.step;
        if (!step)
            continue;
        Node *stride =
            fl_binary(l, NODE_MULTIPLY, whole.dimensions[i].stride, fl_binary(l, NODE_MULTIPLY, step, factor));
        view.dimensions[view.rank] = (FDimension){fl_index(l, 1), array->extents[view.rank], stride};
        view.rank++;
    }
    return view;
}

FObject fl_designator_object(FLowering *l, const FExpr *designator) {
    if (designator->rank == 0 || fl_is_whole(designator))
        return fl_designated(l, designator);
    const FArray *array = fl_designator_array(l, designator);
    return ((const Section *)array->details)->has_vector ? fl_materialize(l, array, NULL) : view_of_section(l, array);
}
