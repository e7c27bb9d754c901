/* A damaged file can say anything, and the rest of the front end trusts its entities. So whatever does not hold
 * together is made an FE_UNKNOWN here, once all that it refers to has been built. */
#include "frontend/fortran/modules/module_file.h"
#include "frontend/fortran/semantics/folding/values.h"

static bool suits_shape(const FValue *value, const FType *type, const FEntity *entity);

static bool suits_type(const FValue *value, const FType *type) {
    if (value->extents.count)
        return false;
    if (type->base == F_CHARACTER)
        return value->characters && value->integer == type->length;
    if (type->base != F_DERIVED)
        return type->base != F_POLYMORPHIC && !value->elements.count;
    if (value->elements.count != type->derived->members.count)
        return false;
    LIST_FOR (member, type->derived->members) {
        const FValue *part = value->elements.items[member_index];
        if (part && !entity_is_indirect(member) && (!member->type || !suits_shape(part, member->type, member)))
            return false;
    }
    return true;
}

/* One scalar may stand for all the elements of a component. */
static bool suits_shape(const FValue *value, const FType *type, const FEntity *entity) {
    Shape shape;
    if (entity_is_indirect(entity) || !sema_entity_shape(entity, &shape))
        return false;
    if (!value->extents.count)
        return suits_type(value, type) && !(shape.rank && entity_has(entity, F_PARAMETER));
    bool suits = value->extents.count == shape.rank;
    LIST_FOR (extent, value->extents)
        suits = suits && extent == shape.extents[extent_index];
    LIST_FOR (element, value->elements)
        suits = suits && suits_type(element, type);
    return suits;
}

static bool has_sound_value(const FEntity *variable) {
    const FType *own = variable->type, *given = variable->initializer->type;
    bool is_same = own->base == given->base && own->length == given->length && own->derived == given->derived;
    return (entity_has(variable, F_PARAMETER) ? is_same : sema_can_assign(own, given)) &&
           suits_shape(variable->initializer->value, given, variable);
}

/* A name that was read while its own entity was being built has the wrong rank. */
static bool is_sound_bound(const FExpr *part, bool is_subscripted) {
    if (!part)
        return true;
    if (part->kind == FX_CONSTANT)
        return suits_type(part->value, part->type);
    if (part->entity && (part->entity->kind != FE_VARIABLE || part->rank != part->entity->bounds.count))
        return false;
    bool is_sound = !is_subscripted || part->entity;
    for (int i = 0; i < COUNT_OF(part->operands); i++)
        is_sound = is_sound && is_sound_bound(part->operands[i], part->kind == FX_SUBSCRIPTS);
    LIST_FOR (argument, part->arguments)
        is_sound = is_sound && is_sound_bound(argument, false);
    return is_sound;
}

static const char *flaw_of_variable(const FEntity *variable) {
    LIST_FOR (bounds, variable->bounds)
        if (!is_sound_bound(bounds.lower, false) || !is_sound_bound(bounds.upper, false))
            return "shape";
    return !variable->initializer || has_sound_value(variable) ? NULL : "value";
}

static const char *flaw_of_procedure(const FEntity *procedure) {
    LIST_FOR (dummy, procedure->members)
        if (dummy->kind == FE_TYPE)
            return "interface";
    return procedure->bound_procedure && procedure->bound_procedure->kind == FE_TYPE ? "target" : NULL;
}

static bool extends_its_parent(const FEntity *type) {
    const FEntity *parent = type->parent;
    if (parent->kind != FE_VARIABLE || parent->type->base != F_DERIVED || parent->shape != F_SCALAR ||
        entity_is_indirect(parent))
        return false;
    LIST_FOR (member, parent->type->derived->members)
        if (member_index >= type->members.count || type->members.items[member_index] != member)
            return false;
    return true;
}

typedef struct Search {
    FModules *modules;
    Map states; /* Of each type: itself while its components are gone through, and then the search. */
} Search;

static void check_type(Search *search, FEntity *type);

static bool leads_back(Search *search, const FEntity *component) {
    FEntity *held = component && component->type && !entity_is_indirect(component) ? component->type->derived : NULL;
    if (!held)
        return false;
    check_type(search, held);
    return map_get(&search->states, held) == held;
}

static void check_type(Search *search, FEntity *type) {
    Arena *arena = search->modules->arena;
    if (map_get(&search->states, type))
        return;
    map_put(arena, &search->states, type, type);
    bool is_sound = !leads_back(search, type->parent) && (!type->parent || extends_its_parent(type));
    LIST_FOR (member, type->members)
        is_sound = is_sound && !leads_back(search, member);
    if (!is_sound)
        mod_give_up(arena, type, "layout");
    map_put(arena, &search->states, type, search);
}

void mod_check_new_entities(FModules *modules) {
    Search search = {.modules = modules};
    LIST_FOR (entity, modules->unchecked)
        if (entity->kind == FE_TYPE)
            check_type(&search, entity);
    LIST_FOR (entity, modules->unchecked) {
        const char *flaw = entity->kind == FE_VARIABLE    ? flaw_of_variable(entity)
                           : entity->kind == FE_PROCEDURE ? flaw_of_procedure(entity)
                                                          : NULL;
        if (flaw)
            mod_give_up(modules->arena, entity, flaw);
    }
    modules->unchecked.count = 0;
}
