/* Makes the tree of scopes, all of them empty. */
#include "frontend/fortran/semantics/scopes.h"

static void add_unit(FSemantics *semantics, FScope *parent, FProgramUnit *unit);

FScope *sema_scope_new(FScope *parent) {
    FScope *scope = ARENA_NEW(parent->semantics->arena, FScope);
    *scope = (FScope){.semantics = parent->semantics, .parent = parent, .unit = parent->unit};
    return scope;
}

static const char *module_of(const FScope *scope) {
    if (!scope || !scope->owner)
        return NULL;
    if (scope->unit->kind == FU_SUBMODULE)
        return scope->unit->parent_name;
    return scope->unit->kind == FU_MODULE ? scope->unit->name : NULL;
}

Declared *sema_entity_new(FScope *scope, FEntityKind kind, const char *name, Location loc) {
    Declared *declared = ARENA_NEW(scope->semantics->arena, Declared);
    declared->entity = (FEntity){.kind = kind, .name = name, .loc = loc, .scope = scope, .module = module_of(scope)};
    return declared;
}

const char *sema_qualified_name(const FEntity *entity) {
    return arena_format(entity->scope->semantics->arena, "%s::%s", entity->module ? entity->module : "", entity->name);
}

Declared *sema_declare(FScope *scope, const char *name, Location loc) {
    Declared *declared = map_get_name(&scope->names, name);
    if (!declared) {
        declared = sema_entity_new(scope, FE_VARIABLE, name, loc);
        map_put_name(scope->semantics->arena, &scope->names, name, declared);
    }
    return declared;
}

/* Asking twice gives the same scope, so that a block inside a do concurrent sees the index that its user sees. */
FScope *scope_with_index(FScope *parent, const FExpr *name) {
    FSemantics *semantics = parent->semantics;
    FScope *scope = map_get(&semantics->index_scopes, name);
    if (scope && scope->parent == parent)
        return scope;
    scope = sema_scope_new(parent);
    Declared *index = sema_declare(scope, name->text, name->loc);
    index->is_index = true;
    if (name->type_spec.base != F_NO_TYPE)
        index->type_spec = &name->type_spec;
    map_put(semantics->arena, &semantics->index_scopes, name, scope);
    return scope;
}

static FScope *scope_of_statement(FScope *scope, FStmt *statement) {
    if (statement->kind == FS_BLOCK || statement->kind == FS_ASSOCIATE) {
        scope = statement->scope = sema_scope_new(scope);
        scope->construct = statement;
    } else if (statement->kind == FS_CONCURRENT || statement->kind == FS_FORALL) {
        LIST_FOR (control, statement->controls)
            scope = statement->scope = scope_with_index(scope, control.variable);
    }
    return scope;
}

static FScope *scope_of_branch(FScope *scope, const FStmt *construct, FBranch *branch) {
    if (!construct->declarators.count)
        return scope;
    branch->scope = sema_scope_new(scope);
    branch->scope->construct = construct;
    branch->scope->guard = branch->guard.base == F_NO_TYPE ? NULL : &branch->guard;
    return branch->scope;
}

static void add_statements(FScope *scope, FStmtList statements) {
    LIST_FOR (statement, statements) {
        FScope *inner = scope_of_statement(scope, statement);
        add_statements(inner, statement->body);
        LIST_FOR (branch, statement->branches)
            add_statements(scope_of_branch(inner, statement, branch), branch->body);
        LIST_FOR (body, statement->units) {
            add_unit(scope->semantics, scope, body);
            body->scope->is_interface_body = true;
            if (!(body->attributes & F_BIT(F_SEPARATE)))
                body->scope->owner->entity.module = NULL;
        }
    }
}

static void add_unit(FSemantics *semantics, FScope *parent, FProgramUnit *unit) {
    FScope *scope = unit->scope = ARENA_NEW(semantics->arena, FScope);
    *scope = (FScope){.semantics = semantics, .parent = parent, .unit = unit};
    scope->owner = sema_entity_new(scope, FE_PROCEDURE, unit->name ? unit->name : "", unit->loc);
    scope->owner->unit = unit;
    scope->owner->entity.module = module_of(parent);
    add_statements(scope, unit->body);
    LIST_FOR (procedure, unit->contained) {
        add_unit(semantics, scope, procedure);
        if (procedure->attributes & F_BIT(F_SEPARATE))
            map_put_name(semantics->arena, &semantics->separate_bodies,
                         sema_qualified_name(&procedure->scope->owner->entity), procedure);
    }
}

/* What gfortran calls the file that describes a module, or one of its submodules, to their own submodules. */
static const char *smod_name(Arena *arena, const char *module, const char *submodule) {
    return submodule ? arena_format(arena, "%s@%s.smod", module, submodule) : arena_format(arena, "%s.smod", module);
}

/* A submodule sees its parent as a host if that is in this file, and otherwise uses its .smod file. */
static void add_submodule(FSemantics *semantics, FProgramUnit *unit) {
    Arena *arena = semantics->arena;
    const char *file = smod_name(arena, unit->parent_name, unit->parent_submodule);
    const FProgramUnit *parent = map_get_name(&semantics->modules, unit->parent_submodule ? file : unit->parent_name);
    add_unit(semantics, parent ? parent->scope : NULL, unit);
    map_put_name(arena, &semantics->modules, smod_name(arena, unit->parent_name, unit->name), unit);
    if (parent)
        return;
    FStmt *use = ARENA_NEW(arena, FStmt);
    *use = (FStmt){.kind = FS_USE, .loc = unit->loc, .name = file};
    LIST_PUSH(arena, unit->scope->uses, use);
}

FSemantics *fortran_semantics_new(Arena *arena, const FortranOptions *options, FFile *file) {
    FSemantics *semantics = ARENA_NEW(arena, FSemantics);
    *semantics = (FSemantics){.arena = arena, .options = options};
    semantics->compiled_modules = fortran_modules_new(arena, options);
    LIST_FOR (unit, file->units) {
        if (unit->kind == FU_SUBMODULE && unit->parent_name)
            add_submodule(semantics, unit);
        else
            add_unit(semantics, NULL, unit);
        if (unit->kind == FU_MODULE)
            map_put_name(arena, &semantics->modules, unit->name, unit);
        else if (program_unit_is_procedure(unit))
            map_put_name(arena, &semantics->procedures, unit->name, unit);
    }
    return semantics;
}

FScope *scope_parent(const FScope *scope) {
    return scope->parent;
}

const FProgramUnit *scope_program_unit(const FScope *scope) {
    return scope->unit;
}

FEntity *program_unit_entity(const FProgramUnit *unit) {
    return sema_complete(&unit->scope->owner->entity);
}
