/* Collects what the statements of a scope say about each name. Nothing is evaluated here. */
#include "frontend/fortran/semantics/scopes.h"

#include <string.h>

/* These may be given to a name of another scope without declaring a new one. */
static const unsigned ACCESS_ATTRIBUTES = F_BIT(F_PUBLIC) | F_BIT(F_PRIVATE) | F_BIT(F_VOLATILE);

static void add_access(FScope *scope, const char *name, unsigned attributes) {
    uintptr_t all = (uintptr_t)map_get_name(&scope->access, name) | (attributes & ACCESS_ATTRIBUTES);
    if (all)
        map_put_name(scope->semantics->arena, &scope->access, name, (void *)all);
}

void sema_apply_declarator(Declared *declared, const FDeclarator *declarator) {
    declared->entity.attributes |= declarator->attributes;
    if (declarator->type_spec.base != F_NO_TYPE) {
        declared->type_spec = &declarator->type_spec;
        declared->entity.loc = declarator->loc;
    }
    if (declarator->shape.count)
        declared->shape = declarator->shape;
    if (declarator->initializer)
        declared->initializer = declarator->initializer;
    if (declarator->attributes & F_BIT(F_EXTERNAL))
        declared->interface_name = declarator->other_name;
    else if (declarator->attributes & F_BIT(F_BIND))
        declared->entity.binding_name = declarator->other_name ? declarator->other_name : declarator->name;
}

static void collect_declaration(FScope *scope, const FStmt *statement) {
    if (!statement->declarators.count)
        scope->default_attributes |= statement->attributes;
    LIST_FOR (declarator, statement->declarators) {
        add_access(scope, declarator->name, declarator->attributes);
        if (declarator->type_spec.base != F_NO_TYPE || declarator->shape.count ||
            (declarator->attributes & ~ACCESS_ATTRIBUTES))
            sema_apply_declarator(sema_declare(scope, declarator->name, declarator->loc), declarator);
    }
}

static void collect_implicit(FScope *scope, const FStmt *statement) {
    scope->is_implicit_none |= !statement->declarators.count;
    LIST_FOR (letter, statement->declarators)
        if (letter->name[0] >= 'a' && letter->name[0] <= 'z')
            scope->implicit_types[letter->name[0] - 'a'] = &letter->type_spec;
}

static const char *block_name(const FDeclarator *member) {
    return member->other_name ? member->other_name : "";
}

static void collect_common(FScope *scope, FStmt *statement) {
    LIST_PUSH(scope->semantics->arena, scope->commons, statement);
    LIST_FOR (member, statement->declarators) {
        Declared *declared = sema_declare(scope, member->name, member->loc);
        declared->entity.common_block = block_name(member);
        if (member->shape.count)
            declared->shape = member->shape;
    }
}

/* Declares the variables that an object of an equivalence or data statement is part of. */
static void collect_object(FScope *scope, const FExpr *object, bool is_equivalenced) {
    object = designator_root(object);
    if (object->kind == FX_NAME) {
        FEntity *variable = &sema_declare(scope, object->text, object->loc)->entity;
        variable->is_equivalenced |= is_equivalenced;
        variable->attributes |= is_equivalenced ? 0 : F_BIT(F_SAVE);
    } else if (object->kind == FX_IMPLIED_DO) {
        LIST_FOR (item, object->arguments)
            collect_object(scope, item, is_equivalenced);
    }
}

static void collect_type(FScope *scope, FStmt *statement) {
    Declared *type = sema_declare(scope, statement->name, statement->loc);
    type->entity.kind = FE_TYPE;
    type->entity.attributes |= statement->attributes;
    add_access(scope, statement->name, statement->attributes);
    LIST_PUSH(scope->semantics->arena, type->statements, statement);
}

static void collect_procedure(FScope *scope, const FProgramUnit *unit) {
    Declared *procedure = unit->scope->owner;
    const FEntity *earlier = map_get_name(&scope->names, unit->name);
    if (earlier) {
        procedure->entity.is_dummy = earlier->is_dummy;
        procedure->entity.attributes |= earlier->attributes;
    }
    map_put_name(scope->semantics->arena, &scope->names, unit->name, procedure);
}

static void collect_interface(FScope *scope, FStmt *statement) {
    LIST_FOR (body, statement->units)
        collect_procedure(scope, body);
    if (!statement->name)
        return;
    Declared *generic = map_get_name(&scope->generics, statement->name);
    if (!generic) {
        generic = sema_entity_new(scope, FE_GENERIC, statement->name, statement->loc);
        map_put_name(scope->semantics->arena, &scope->generics, statement->name, generic);
    }
    LIST_PUSH(scope->semantics->arena, generic->statements, statement);
}

static void collect_enumerators(FScope *scope, const FStmt *statement) {
    FEntity *previous = NULL;
    LIST_FOR (declarator, statement->declarators) {
        Declared *enumerator = sema_declare(scope, declarator->name, declarator->loc);
        enumerator->entity.attributes |= F_BIT(F_PARAMETER);
        enumerator->initializer = declarator->initializer;
        enumerator->is_enumerator = true;
        enumerator->previous_enumerator = previous;
        previous = &enumerator->entity;
    }
}

/* Implicit typing must not make up a meaning for a name whose declaration was not understood. */
static void collect_other(FScope *scope, const FStmt *statement) {
    if (statement->branches.count)
        return;
    LIST_FOR (declarator, statement->declarators) {
        FEntity *entity = &sema_declare(scope, declarator->name, declarator->loc)->entity;
        if (declarator->is_entry_dummy) {
            entity->is_dummy = true;
        } else if (entity->kind == FE_VARIABLE) {
            entity->kind = FE_UNKNOWN;
            entity->fault = arena_format(scope->semantics->arena, "it is declared by %s", statement->name);
        }
    }
}

static void collect_statement(FScope *scope, FStmt *statement) {
    switch (statement->kind) {
    case FS_DECLARATION:
        collect_declaration(scope, statement);
        break;
    case FS_USE:
        LIST_PUSH(scope->semantics->arena, scope->uses, statement);
        break;
    case FS_IMPLICIT:
        collect_implicit(scope, statement);
        break;
    case FS_COMMON:
        collect_common(scope, statement);
        break;
    case FS_DATA:
    case FS_EQUIVALENCE:
        if (statement->kind == FS_DATA)
            LIST_PUSH(scope->semantics->arena, scope->data, statement);
        LIST_FOR (object, statement->expressions)
            collect_object(scope, object, statement->kind == FS_EQUIVALENCE);
        break;
    case FS_TYPE:
        collect_type(scope, statement);
        break;
    case FS_INTERFACE:
        collect_interface(scope, statement);
        break;
    case FS_ENUM:
        collect_enumerators(scope, statement);
        break;
    case FS_OTHER:
        collect_other(scope, statement);
        break;
    default:
        break;
    }
}

static bool may_be_assigned_elements(FScope *scope, const char *name) {
    const Declared *local = map_get_name(&scope->names, name);
    if (local)
        return !local->entity.scope || local->entity.kind != FE_VARIABLE || local->shape.count ||
               local->entity.is_dummy || local->entity.is_result;
    const FEntity *outer = sema_find(scope, name);
    return outer ? outer->kind == FE_UNKNOWN || outer->shape != F_SCALAR : sema_missing_module(scope) != NULL;
}

/* They come before the first real assignment. */
static void collect_statement_functions(FScope *scope) {
    LIST_FOR (statement, scope->unit->body) {
        if (statement->kind != FS_ASSIGN)
            continue;
        const FExpr *name = statement_applied_name(statement);
        if (!name || may_be_assigned_elements(scope, name->text))
            return;
        Declared *function = sema_declare(scope, name->text, name->loc);
        function->entity.kind = FE_STATEMENT_FUNCTION;
        LIST_PUSH(scope->semantics->arena, function->statements, statement);
    }
}

bool defines_statement_function(FScope *scope, const FStmt *statement) {
    const FExpr *name = statement_applied_name(statement);
    if (!name)
        return false;
    sema_collect(scope);
    const Declared *function = map_get_name(&scope->names, name->text);
    return function && function->entity.scope && function->statements.count &&
           function->statements.items[0] == statement;
}

static void collect_header(FScope *scope, const FProgramUnit *unit) {
    FEntity *procedure = &scope->owner->entity;
    procedure->attributes |= unit->attributes;
    LIST_FOR (name, unit->dummies) {
        FEntity *dummy = &sema_declare(scope, name, unit->loc)->entity;
        dummy->is_dummy = true;
        LIST_PUSH(scope->semantics->arena, procedure->members, dummy);
    }
    if (unit->kind == FU_FUNCTION) {
        Declared *result = sema_declare(scope, unit->result_name ? unit->result_name : unit->name, unit->loc);
        result->entity.is_result = true;
        if (unit->result_type.base != F_NO_TYPE)
            result->type_spec = &unit->result_type;
        procedure->result = &result->entity;
    }
}

static void collect_specification(FScope *scope, const FProgramUnit *unit) {
    collect_header(scope, unit);
    LIST_FOR (statement, unit->body)
        collect_statement(scope, statement);
}

static FEntity *declare_like(FScope *scope, const FEntity *compiled) {
    Declared *declared = sema_declare(scope, compiled->name, scope->unit->loc);
    declared->is_started = true;
    declared->entity = *compiled;
    declared->entity.scope = scope;
    return &declared->entity;
}

/* The body of a `module procedure` repeats nothing of its interface, but has dummies of its own. */
static void collect_from_interface(FScope *scope) {
    const FEntity *interface = sema_find_kind(scope->parent, scope->unit->name, FE_PROCEDURE);
    if (!interface)
        return;
    if (interface->scope) {
        const FProgramUnit *body = ((const Declared *)interface)->unit;
        if (body)
            collect_specification(scope, body);
        return;
    }
    FEntity *procedure = &scope->owner->entity;
    procedure->attributes |= interface->attributes;
    procedure->result = interface->result ? declare_like(scope, interface->result) : NULL;
    LIST_FOR (dummy, interface->members)
        LIST_PUSH(scope->semantics->arena, procedure->members, declare_like(scope, dummy));
}

static void collect_unit(FScope *scope) {
    const FProgramUnit *unit = scope->unit;
    bool is_separate_body = (unit->attributes & F_BIT(F_SEPARATE)) && !scope->is_interface_body;
    if (is_separate_body && !unit->dummies.count && unit->kind != FU_FUNCTION && scope->parent)
        collect_from_interface(scope);
    collect_specification(scope, unit);
    LIST_FOR (procedure, unit->contained)
        if (!(procedure->attributes & F_BIT(F_SEPARATE)))
            collect_procedure(scope, procedure);
    collect_statement_functions(scope);
}

void sema_collect(FScope *scope) {
    if (scope->is_collected)
        return;
    scope->is_collected = true;
    if (scope->owner) {
        collect_unit(scope);
    } else if (scope->construct && scope->construct->kind == FS_BLOCK) {
        LIST_FOR (statement, scope->construct->body)
            collect_statement(scope, statement);
    } else if (scope->construct) {
        LIST_FOR (association, scope->construct->declarators) {
            Declared *name = sema_declare(scope, association->name, association->loc);
            name->entity.kind = FE_ASSOCIATE;
            name->initializer = association->initializer;
            name->type_spec = scope->guard;
        }
    }
}

FEntityList common_block_members(FScope *scope, const char *name) {
    FEntityList members = {0};
    for (; scope && !members.count; scope = scope->parent) {
        sema_collect(scope);
        LIST_FOR (statement, scope->commons)
            LIST_FOR (member, statement->declarators)
                if (strcmp(block_name(member), name) == 0)
                    LIST_PUSH(scope->semantics->arena, members, sema_find(scope, member->name));
    }
    return members;
}
