/* Whether an assignment may read what it has already written. Every answer errs towards yes. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

/* How a reference's elements are read, beside the target's that is being written. */
typedef enum Reading {
    IN_STEP,   /* At the same offsets. Scalars were read before. */
    ANY_ORDER, /* Scalars were read before. */
    ANY_TIME,  /* Scalars too. */
    /* In a forall: at any time, but what is written just as the target is belongs to this iteration. */
    BY_ITERATION
} Reading;

static bool is_same(const FExpr *a, const FExpr *b) {
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->entity != b->entity || a->arguments.count != b->arguments.count)
        return false;
    if (a->kind == FX_CONSTANT)
        return a->rank == 0 && b->rank == 0 && a->type->base == F_INTEGER && b->type->base == F_INTEGER &&
               a->value->integer == b->value->integer;
    if (!a->entity && (a->text && b->text ? strcmp(a->text, b->text) != 0 : a->text != b->text))
        return false;
    for (int i = 0; i < COUNT_OF(a->operands); i++)
        if (!is_same(a->operands[i], b->operands[i]))
            return false;
    LIST_FOR (argument, a->arguments)
        if (!is_same(argument, b->arguments.items[argument_index]))
            return false;
    return true;
}

/* The variable that a designator is a part of, and the attributes of all its parts. */
static const FEntity *root_of(const FExpr *part, unsigned *attributes) {
    if (!fl_is_designator(part))
        return NULL;
    if (part->entity)
        *attributes |= part->entity->attributes;
    if (part->kind != FX_NAME)
        return root_of(part->operands[0], attributes);
    bool is_alias = part->entity && part->entity->kind == FE_ASSOCIATE && part->entity->initializer;
    return is_alias ? root_of(part->entity->initializer, attributes) : part->entity;
}

static bool may_share_storage(const FExpr *a, const FExpr *b) {
    const unsigned pointer = F_BIT(F_POINTER), reachable = pointer | F_BIT(F_TARGET);
    unsigned of_a = 0, of_b = 0;
    const FEntity *first = root_of(a, &of_a), *second = root_of(b, &of_b);
    if (!first || !second)
        return false;
    if (first == second || (first->is_equivalenced && second->is_equivalenced))
        return true;
    return (of_a & reachable) && (of_b & reachable) &&
           (((of_a | of_b) & pointer) || first->is_dummy || second->is_dummy);
}

static const FExpr *without_subscripts(const FExpr *designator) {
    return designator->kind == FX_SUBSCRIPTS ? designator->operands[0] : designator;
}

static bool are_other_components(const FExpr *a, const FExpr *b) {
    a = without_subscripts(a);
    b = without_subscripts(b);
    if (a->kind != FX_COMPONENT || b->kind != FX_COMPONENT || a->entity == b->entity)
        return false;
    /* A parent component holds the inherited ones, and is of a derived type. */
    bool are_plain = a->type->base != F_DERIVED && b->type->base != F_DERIVED;
    return are_plain && !((a->entity->attributes | b->entity->attributes) & F_BIT(F_POINTER));
}

/* NULL for a whole dimension. */
static const FExpr *subscript_of(const FExpr *designator, int index) {
    const FExpr *subscript = designator->kind == FX_SUBSCRIPTS ? designator->arguments.items[index] : NULL;
    return subscript && fl_is_full_range(subscript) ? NULL : subscript;
}

static bool is_single(const FExpr *subscript) {
    return subscript && subscript->kind != FX_RANGE && subscript->rank == 0;
}

/* Whether two sections of one array are the same elements in the same order, or share none: a(:,j) and a(:,k). */
static bool are_parallel(const FExpr *a, const FExpr *b) {
    const FExpr *subscripted = a->kind == FX_SUBSCRIPTS ? a : b;
    if (!is_same(without_subscripts(a), without_subscripts(b)))
        return false;
    for (int i = 0; subscripted->kind == FX_SUBSCRIPTS && i < subscripted->arguments.count; i++) {
        const FExpr *first = subscript_of(a, i), *second = subscript_of(b, i);
        if (!(is_single(first) && is_single(second)) && !is_same(first, second))
            return false;
    }
    return true;
}

static bool reference_conflicts(const FExpr *target, const FExpr *reference, Reading reading) {
    if (!may_share_storage(target, reference) || are_other_components(target, reference))
        return false;
    if (reading == BY_ITERATION)
        return !is_same(target, reference);
    return reading != IN_STEP || !are_parallel(target, reference);
}

static bool conflicts(const FExpr *target, const FExpr *value, Reading reading);

static bool parts_conflict(const FExpr *target, const FExpr *value, Reading reading) {
    for (int i = 0; i < COUNT_OF(value->operands); i++)
        if (conflicts(target, value->operands[i], reading))
            return true;
    LIST_FOR (argument, value->arguments)
        if (conflicts(target, argument, reading))
            return true;
    return false;
}

static Reading out_of_step(Reading reading) {
    return reading == IN_STEP ? ANY_ORDER : reading;
}

static bool subscripts_conflict(const FExpr *target, const FExpr *part, Reading reading) {
    for (; part && fl_is_designator(part); part = part->operands[0])
        LIST_FOR (subscript, part->arguments)
            if (conflicts(target, subscript, out_of_step(reading)))
                return true;
    return false;
}

static bool conflicts(const FExpr *target, const FExpr *value, Reading reading) {
    if (!value)
        return false;
    bool was_read_before = value->rank == 0 || (value->kind == FX_CALL && !fl_is_elemental(value));
    if (was_read_before && reading <= ANY_ORDER)
        return false;
    if (fl_is_designator(value))
        return reference_conflicts(target, value, reading) || subscripts_conflict(target, value, reading);
    if (fl_is_intrinsic(value, "size") || fl_is_intrinsic(value, "lbound") || fl_is_intrinsic(value, "ubound"))
        return false;
    if (value->kind == FX_ARRAY && reading <= ANY_ORDER) {
        /* Any other constructor was stored before. */
        bool is_one_loop = value->arguments.count == 1 && value->arguments.items[0]->kind == FX_IMPLIED_DO;
        return is_one_loop && parts_conflict(target, value, ANY_TIME);
    }
    return parts_conflict(target, value, fl_is_elemental(value) ? reading : out_of_step(reading));
}

static const FExpr *stored_designator(const FExpr *target) {
    return fl_is_complex_part(target) ? target->arguments.items[0] : target;
}

bool fl_assignment_overlaps(const FExpr *target, const FExpr *value) {
    return conflicts(stored_designator(target), value, IN_STEP);
}

bool fl_reads_elements_of(const FExpr *designator, const FExpr *value) {
    return conflicts(designator, value, ANY_ORDER);
}

bool fl_reads_beside(const FExpr *target, const FExpr *value) {
    return conflicts(stored_designator(target), value, BY_ITERATION);
}
