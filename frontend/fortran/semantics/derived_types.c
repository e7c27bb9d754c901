/* Components, inheritance and type-bound procedures. */
#include "frontend/fortran/semantics/scopes.h"

#include <string.h>

static FEntity *parent_of(const FEntity *type) {
    return type->parent ? type->parent->type->derived : NULL;
}

bool sema_same_type(const FEntity *a, const FEntity *b) {
    if (a == b)
        return true;
    if (!a || !b || strcmp(a->name, b->name) != 0)
        return false;
    /* A .mod file repeats the types of a module that may be in this file too. */
    if (a->module && b->module && strcmp(a->module, b->module) == 0)
        return true;
    return a->attributes & b->attributes & (F_BIT(F_SEQUENCE) | F_BIT(F_BIND));
}

bool sema_extends(const FEntity *type, const FEntity *ancestor) {
    for (; type; type = parent_of(type))
        if (sema_same_type(type, ancestor))
            return true;
    return false;
}

/* Only such a type may be extended or held by value, so that no type contains itself. */
static bool is_defined_before(const FEntity *other, const Declared *type) {
    return !other->scope || ((const Declared *)other)->statements.items[0]->begin < type->statements.items[0]->begin;
}

static void list_members(Declared *declared);

static void inherit(Declared *declared, FEntity *parent, const char *parent_name) {
    FEntity *type = &declared->entity;
    Arena *arena = type->scope->semantics->arena;
    if (!parent || !is_defined_before(parent, declared)) {
        type->kind = FE_UNKNOWN;
        type->fault = arena_format(arena, "it extends '%s', which is not a known type", parent_name);
        return;
    }
    if (parent->scope)
        list_members((Declared *)parent);
    FType *parent_type = ARENA_NEW(arena, FType);
    *parent_type = (FType){.base = F_DERIVED, .derived = parent};
    Declared *component = sema_entity_new(type->scope, FE_VARIABLE, parent_name, type->loc);
    component->is_started = true;
    component->entity.type = parent_type;
    type->parent = &component->entity;
    LIST_FOR (member, parent->members)
        LIST_PUSH(arena, type->members, member);
}

static void add_components(FEntity *type, const FStmt *declaration) {
    if (!declaration->declarators.count)
        type->attributes |= declaration->attributes & F_BIT(F_SEQUENCE);
    LIST_FOR (declarator, declaration->declarators) {
        Declared *component = sema_entity_new(type->scope, FE_VARIABLE, declarator->name, declarator->loc);
        sema_apply_declarator(component, declarator);
        LIST_PUSH(type->scope->semantics->arena, type->members, &component->entity);
    }
}

/* An ancestor may point to an extension of this type, so looking for the parent can lead back here. */
static void list_members(Declared *declared) {
    FEntity *type = &declared->entity;
    const FStmt *definition = declared->statements.items[0];
    const char *parent_name = declared->has_members ? NULL : definition->parent_name;
    FEntity *parent = parent_name ? sema_find_kind(type->scope, parent_name, FE_TYPE) : NULL;
    if (declared->has_members)
        return;
    declared->has_members = true;
    if (parent_name)
        inherit(declared, parent, parent_name);
    LIST_FOR (statement, definition->body) {
        if (statement->kind == FS_DECLARATION) {
            add_components(type, statement);
        } else if (statement->kind == FS_OTHER) {
            type->kind = FE_UNKNOWN;
            type->fault = "its definition was not understood";
        }
    }
}

void sema_complete_type(Declared *declared) {
    list_members(declared);
    LIST_FOR (component, declared->entity.members) {
        const FType *type = sema_complete(component)->type;
        if (type && type->derived && !entity_is_indirect(component) && !is_defined_before(type->derived, declared)) {
            component->kind = FE_UNKNOWN;
            component->type = NULL;
            component->fault = "its type is used before it is defined";
        }
    }
}

FEntity *sema_find_component(const FEntity *type, const char *name) {
    LIST_FOR (member, type->members)
        if (strcmp(member->name, name) == 0)
            return member;
    for (; type->parent; type = parent_of(type))
        if (strcmp(type->parent->name, name) == 0)
            return type->parent;
    return NULL;
}

const FEntity *type_allocatable_component(const FType *type) {
    if (!type || !type->derived)
        return NULL;
    LIST_FOR (component, type->derived->members) {
        if (entity_has(component, F_ALLOCATABLE))
            return component;
        const FEntity *inner = entity_has(component, F_POINTER) ? NULL : type_allocatable_component(component->type);
        if (inner)
            return inner;
    }
    return NULL;
}

static FEntity *binding_new(Arena *arena, FEntityKind kind, const char *name) {
    FEntity *binding = ARENA_NEW(arena, FEntity);
    *binding = (FEntity){.kind = kind, .name = name};
    return binding;
}

static void add_bindings(FEntity *type, const FStmt *statement) {
    Arena *arena = type->scope->semantics->arena;
    FEntity *generic = statement->name ? binding_new(arena, FE_GENERIC, statement->name) : NULL;
    if (generic)
        LIST_PUSH(arena, type->bindings, generic);
    LIST_FOR (declarator, statement->declarators) {
        FEntity *binding = binding_new(arena, FE_PROCEDURE, declarator->name);
        if (generic) {
            LIST_PUSH(arena, generic->members, binding);
            continue;
        }
        const char *procedure = declarator->other_name ? declarator->other_name : declarator->name;
        binding->bound_procedure = sema_find_kind(type->scope, procedure, FE_PROCEDURE);
        binding->attributes = declarator->attributes & F_BIT(F_NON_OVERRIDABLE);
        binding->passed_dummy = declarator->attributes & F_BIT(F_NOPASS) ? "" : declarator->passed_dummy;
        LIST_PUSH(arena, type->bindings, binding);
    }
}

/* Bindings wait until one is called: their procedures lead to much that a region seldom needs. */
static FEntityList bindings_of(FEntity *type) {
    Declared *declared = (Declared *)type;
    if (type->scope && !declared->has_bindings) {
        declared->has_bindings = true;
        LIST_FOR (statement, declared->statements.items[0]->body)
            if (statement->kind == FS_BINDING)
                add_bindings(type, statement);
    }
    return type->bindings;
}

/* A final procedure counts too, though no call can name it. */
static bool declares_bindings(const FEntity *type) {
    if (type->scope)
        LIST_FOR (statement, ((const Declared *)type)->statements.items[0]->body)
            if (statement->kind == FS_BINDING)
                return true;
    return type->bindings.count > 0;
}

bool type_has_bindings(FEntity *type) {
    while (type && !declares_bindings(type))
        type = parent_of(type);
    return type != NULL;
}

static void add_specific(Arena *arena, FEntityList *found, FEntity *type, const char *name) {
    for (; type; type = parent_of(type)) {
        FEntityList bindings = bindings_of(type);
        LIST_FOR (binding, bindings) {
            if (binding->bound_procedure && strcmp(binding->name, name) == 0) {
                LIST_PUSH(arena, *found, binding);
                return;
            }
        }
    }
}

FEntityList sema_find_bindings(Arena *arena, FEntity *type, const char *name) {
    FEntityList found = {0};
    add_specific(arena, &found, type, name);
    for (FEntity *ancestor = type; ancestor; ancestor = parent_of(ancestor)) {
        FEntityList bindings = bindings_of(ancestor);
        LIST_FOR (binding, bindings)
            if (binding->kind == FE_GENERIC && strcmp(binding->name, name) == 0)
                LIST_FOR (member, binding->members)
                    add_specific(arena, &found, type, member->name);
    }
    return found;
}
