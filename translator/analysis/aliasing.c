#include "translator/analysis/aliasing.h"

Aliasing aliasing_of(const Usage *whole, bool trusts_types) {
    LIST_FOR (variable, whole->variables)
        variable->is_pointed_to = uses_of(whole, variable) & USE_ADDRESS;
    return (Aliasing){.arena = whole->arena, .trusts_types = trusts_types};
}

static bool is_part(const IrExpr *place) {
    return place->kind == IR_FIELD || place->kind == IR_ELEMENT;
}

Base base_of(IrExpr *place) {
    while (is_part(place))
        place = place->operands[0];
    if (place->kind == IR_VARIABLE)
        return (Base){.object = place->variable};
    if (place->kind != IR_DEREFERENCE)
        return (Base){.pointer = place};
    IrExpr *pointer = place->operands[0];
    while (pointer->kind == IR_OFFSET ||
           (pointer->kind == IR_CONVERT && pointer->operands[0]->type->kind == IR_POINTER))
        pointer = pointer->operands[0];
    return pointer->kind == IR_ADDRESS ? base_of(pointer->operands[0]) : (Base){.pointer = pointer};
}

bool is_same_base(Base a, Base b) {
    return a.object == b.object && (a.object || ir_same_expression(a.pointer, b.pointer));
}

/* The pointer that the host gave the region for this base, or NULL if the region made it. */
static const IrVar *given_pointer(Base base) {
    if (base.object)
        return base.object->home ? given_pointer(base_of(base.object->home)) : NULL;
    const IrVar *variable = base.pointer && base.pointer->kind == IR_VARIABLE ? base.pointer->variable : NULL;
    return variable && (variable->source == SOURCE_DEVICE_ADDRESS || variable->source == SOURCE_GLOBAL) ? variable
                                                                                                        : NULL;
}

bool is_reachable(const IrVar *variable) {
    const IrVar *address = variable->home ? given_pointer(base_of(variable->home)) : NULL;
    return variable->is_pointed_to || (address && address->reach != REACH_NAME_ONLY);
}

/* A union or a cast may show an object as another type. */
static bool has_own_type(const IrExpr *place) {
    for (;; place = place->operands[0]) {
        if (place->kind == IR_FIELD && (place->operands[0]->type->is_union || place->field->is_filler))
            return false;
        if (place->kind == IR_CONVERT && place->operands[0]->type->kind == IR_POINTER)
            return place->operands[0]->type->base->kind == IR_VOID && ir_is_place(place->operands[0]);
        if (!is_part(place) && place->kind != IR_DEREFERENCE && place->kind != IR_OFFSET && place->kind != IR_ADDRESS)
            return true;
        if (place->kind == IR_DEREFERENCE && ir_is_place(place->operands[0]))
            return true;
    }
}

static bool differ_in_type(const IrExpr *a, const IrExpr *b) {
    const IrType *first = a->type, *second = b->type;
    if (!ir_is_scalar(first) || !ir_is_scalar(second) || first->size == 1 || second->size == 1 || !has_own_type(a) ||
        !has_own_type(b))
        return false;
    return first->size != second->size || ir_is_float(first) != ir_is_float(second) ||
           ir_is_integer(first) != ir_is_integer(second);
}

static bool is_loaded_from_given_data(Base base) {
    if (base.object || base.pointer->kind == IR_VARIABLE || !ir_is_place(base.pointer))
        return false;
    Base holder = base_of(base.pointer);
    const IrVar *given = given_pointer(holder);
    return given ? given->source != SOURCE_GLOBAL : is_loaded_from_given_data(holder);
}

static bool is_out_of_reach(Base base, Base from) {
    const IrVar *own = given_pointer(base), *other = given_pointer(from);
    if (base.object && !own)
        return from.object || other || !is_reachable(base.object);
    if (base.object && !is_reachable(base.object))
        return true;
    if (own && own->reach == REACH_NAME_ONLY)
        return other || is_loaded_from_given_data(from);
    return own && other && own->reach == REACH_OWN_OBJECT && other->reach == REACH_OWN_OBJECT;
}

static bool is_overlaid(Base base) {
    const IrVar *pointer = given_pointer(base);
    return pointer && pointer->reach == REACH_ANY_TYPE;
}

bool may_overlap(const Aliasing *aliasing, IrExpr *a, IrExpr *b) {
    Base first = base_of(a), second = base_of(b);
    if ((is_overlaid(first) || is_overlaid(second)) && given_pointer(first) && given_pointer(second))
        return true;
    if (aliasing->trusts_types && differ_in_type(a, b))
        return false;
    return is_same_base(first, second) || !(is_out_of_reach(first, second) || is_out_of_reach(second, first));
}

static void note_store(IrExpr **slot, IrAccess access, void *state) {
    Effects *effects = state;
    const IrVar *variable = ir_place_variable(*slot);
    if (access != ACCESS_READ && (!variable || is_reachable(variable)))
        LIST_PUSH(effects->usage.arena, effects->stores, *slot);
}

static void note_effects(IrStmt *statement, void *state) {
    Effects *effects = state;
    ir_visit_operands(statement, note_store, effects);
    effects->has_call |= statement->kind == IR_CALL;
    effects->stores_anywhere |= statement->kind == IR_CALL && (!statement->callee || statement->callee->has_effects);
}

Effects effects_of(const Aliasing *aliasing, IrStmt *statement) {
    Effects effects = {
        .aliasing = aliasing, .statement = statement, .usage = usage_of_statement(aliasing->arena, statement)};
    ir_walk_statement(statement, note_effects, &effects);
    return effects;
}

static bool is_same_place_throughout(const Effects *effects, IrExpr *place) {
    if (place->kind == IR_VARIABLE)
        return !(uses_of(&effects->usage, place->variable) & USE_DECLARE);
    if (place->kind == IR_ELEMENT && !is_unchanged_by(effects, place->operands[1]))
        return false;
    if (is_part(place))
        return is_same_place_throughout(effects, place->operands[0]);
    return is_unchanged_by(effects, place->kind == IR_DEREFERENCE ? place->operands[0] : place);
}

/* As in s->n and p[i]. Only p == &s->n and i == 0 would make them one. */
static bool is_member_and_element(IrExpr *member, IrExpr *element) {
    const IrExpr *pointer = element->kind == IR_DEREFERENCE ? element->operands[0] : NULL;
    return member->kind == IR_FIELD && ir_is_integer(member->type) && has_own_type(member) && pointer &&
           pointer->kind == IR_OFFSET && pointer->operands[1]->kind != IR_CONSTANT && element->type->size > 1 &&
           has_own_type(element) && !is_same_base(base_of(member), base_of(element));
}

static bool is_stored_to(const Effects *effects, IrExpr *place) {
    const IrVar *variable = ir_place_variable(place);
    if (variable && (uses_of(&effects->usage, variable) & USE_WRITE))
        return true;
    if (variable && !is_reachable(variable))
        return false;
    LIST_FOR (store, effects->stores)
        if (may_overlap(effects->aliasing, place, store) &&
            !(effects->aliasing->trusts_members && is_member_and_element(place, store)))
            return true;
    return effects->stores_anywhere;
}

bool is_unchanged_by(const Effects *effects, IrExpr *value) {
    if (value->kind == IR_ADDRESS)
        return is_same_place_throughout(effects, value->operands[0]);
    if (ir_is_place(value))
        return is_same_place_throughout(effects, value) && !is_stored_to(effects, value);
    for (int i = 0; i < value->operand_count; i++)
        if (!is_unchanged_by(effects, value->operands[i]))
            return false;
    return true;
}

bool has_steady_bounds(const Effects *effects, const IrLoop *loop) {
    LIST_FOR (dimension, loop->dimensions)
        if (!is_unchanged_by(effects, dimension->first) || !is_unchanged_by(effects, dimension->step) ||
            !is_unchanged_by(effects, dimension->count))
            return false;
    return true;
}
