/* The operands of a cache directive. A Fortran array may have strides that no C type describes, so each section becomes
 * its first element, and then the length and the next element of each dimension that has a range. */
#include "frontend/fortran/lower/program.h"

static void add_operand(FLowering *l, Clause *clause, OperandRole role, const Node *value, const FExpr *written) {
    Operand *operand = ARENA_NEW(l->arena, Operand);
    *operand = (Operand){.loc = written->loc, .role = role, .expression = ARENA_NEW(l->arena, Node)};
    *operand->expression = *value;
    operand->expression->spelling = written->spelling;
    LIST_PUSH(l->arena, clause->operands, operand);
}

static bool is_variable(const FExpr *designator) {
    while (designator->kind == FX_SUBSCRIPTS || designator->kind == FX_COMPONENT)
        designator = designator->operands[0];
    return designator->kind == FX_NAME && !entity_has(designator->entity, F_PARAMETER);
}

/* Whether only its last part has ranges, and those are plain. */
static bool is_regular(const FExpr *section, const FExpr *array) {
    if (!is_variable(section) || section->type->base == F_CHARACTER ||
        (array->kind == FX_COMPONENT && array->operands[0]->rank))
        return false;
    if (section != array)
        LIST_FOR (subscript, section->arguments)
            if (subscript->kind != FX_RANGE && subscript->rank)
                return false;
    return true;
}

typedef struct Section {
    FObject array;
    FExprList subscripts; /* None for a whole array. */
} Section;

static bool has_range(const Section *section, int dimension) {
    return !section->subscripts.count || section->subscripts.items[dimension]->kind == FX_RANGE;
}

/* `end` is 0 or 1. NULL if it is left out. */
static const FExpr *bound_of(const Section *section, int dimension, int end) {
    const FExpr *subscript = section->subscripts.count ? section->subscripts.items[dimension] : NULL;
    return subscript && subscript->kind == FX_RANGE ? subscript->operands[end] : subscript;
}

/* Lowered anew for each use, since it may declare locals. */
static Node *offset_of(FLowering *l, const Section *section, int dimension, int end) {
    const FExpr *bound = bound_of(section, dimension, end);
    const FDimension *whole = &section->array.dimensions[dimension];
    if (!bound)
        return end ? fl_binary(l, NODE_SUBTRACT, whole->extent, fl_index(l, 1)) : fl_index(l, 0);
    return fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, bound)), whole->lower);
}

/* The first element, or the next along a dimension. */
static Node *element_of(FLowering *l, const Section *section, int along) {
    Node *offsets[F_MAX_RANK];
    for (int i = 0; i < section->array.rank; i++)
        offsets[i] = fl_binary(l, NODE_ADD, offset_of(l, section, i, 0), fl_index(l, i == along));
    return fl_element(l, &section->array, offsets);
}

/* A range with a step stands for all the elements between its ends. */
static bool add_section(FLowering *l, Clause *clause, const FExpr *written) {
    const FExpr *whole = written->kind == FX_SUBSCRIPTS ? written->operands[0] : written;
    if (!is_regular(written, whole))
        return false;
    Section section = {fl_object(l, whole), whole == written ? (FExprList){0} : written->arguments};
    int rank = section.array.rank;
    if ((section.subscripts.count && section.subscripts.count != rank) ||
        (rank && !section.array.dimensions[rank - 1].extent && !bound_of(&section, rank - 1, 1)))
        return false;
    add_operand(l, clause, OPERAND_FIRST, element_of(l, &section, -1), written);
    for (int i = rank - 1; i >= 0; i--) {
        if (!has_range(&section, i))
            continue;
        Node *span = fl_binary(l, NODE_SUBTRACT, offset_of(l, &section, i, 1), offset_of(l, &section, i, 0));
        add_operand(l, clause, OPERAND_LENGTH, fl_binary(l, NODE_ADD, span, fl_index(l, 1)), written);
        add_operand(l, clause, OPERAND_NEXT, element_of(l, &section, i), written);
    }
    return true;
}

void fl_add_cached_section(FLowering *l, Clause *clause, const FExpr *written) {
    l->loc = written->loc;
    FExpr *section = fl_resolve(l, written);
    section->spelling = written->spelling;
    if (!add_section(l, clause, section))
        add_operand(l, clause, OPERAND_FIRST, fl_index(l, 0), written);
}
