/* From a name to its entity: declared here, taken from a module, inherited from a host, or implicit. */
#include "frontend/fortran/semantics/expressions/resolver.h"

#include <string.h>

static FEntity *find_in(FScope *scope, const char *name);

static void add_members(Arena *arena, FEntity *generic, FEntity *source) {
    if (source->kind == FE_TYPE) {
        LIST_PUSH(arena, generic->members, source);
        return;
    }
    LIST_FOR (member, source->members)
        LIST_PUSH(arena, generic->members, member);
}

static bool can_overload(const FEntity *entity) {
    return entity->kind == FE_GENERIC || entity->kind == FE_TYPE;
}

/* Generics of one name add up. Otherwise the first hides the second. */
static FEntity *combine(Arena *arena, FEntity *first, FEntity *second) {
    if (!first || !second || first == second)
        return first ? first : second;
    if (!can_overload(first) || !can_overload(second) || (first->kind == FE_TYPE && second->kind == FE_TYPE))
        return first;
    FEntity *generic = ARENA_NEW(arena, FEntity);
    *generic = (FEntity){.kind = FE_GENERIC, .name = first->name, .loc = first->loc};
    add_members(arena, generic, first);
    add_members(arena, generic, second);
    return generic;
}

/* A module of this file counts only once it has ended, which rules out cycles. */
static FScope *module_in_file(const FScope *user, const FStmt *use) {
    const FProgramUnit *module = map_get_name(&user->semantics->modules, use->name);
    return module && module->end <= user->unit->begin ? module->scope : NULL;
}

static bool is_public(FScope *module, const char *name) {
    sema_collect(module);
    uintptr_t access = (uintptr_t)map_get_name(&module->access, name);
    return (access & F_BIT(F_PUBLIC)) || !((access | module->default_attributes) & F_BIT(F_PRIVATE));
}

static FEntity *find_exported(FScope *user, const FStmt *use, const char *name) {
    FScope *module = module_in_file(user, use);
    if (module)
        return is_public(module, name) ? find_in(module, name) : NULL;
    return module_lookup(module_open(user->semantics->compiled_modules, use->name), name);
}

static const char *use_fault(FScope *user, const FStmt *use) {
    FScope *module = module_in_file(user, use);
    if (module)
        return sema_missing_module(module);
    return module_fault(module_open(user->semantics->compiled_modules, use->name));
}

const char *sema_missing_module(FScope *scope) {
    sema_collect(scope);
    if (!scope->knows_missing_module) {
        scope->knows_missing_module = true;
        const char *fault = scope->parent ? sema_missing_module(scope->parent) : NULL;
        LIST_FOR (use, scope->uses)
            if (!fault && !use->is_only)
                fault = use_fault(scope, use);
        scope->missing_module_fault = fault;
    }
    return scope->missing_module_fault;
}

static FEntity *unknown_entity(Arena *arena, const char *name, Location loc, const char *fault) {
    FEntity *entity = ARENA_NEW(arena, FEntity);
    *entity = (FEntity){.kind = FE_UNKNOWN, .name = name, .loc = loc, .fault = fault};
    return entity;
}

static const char *name_in_module(const FDeclarator *item) {
    return item->other_name ? item->other_name : item->name;
}

static FEntity *find_listed(FScope *scope, const FStmt *use, const FDeclarator *item) {
    FEntity *entity = find_exported(scope, use, name_in_module(item));
    if (entity)
        return entity;
    Arena *arena = scope->semantics->arena;
    const char *fault = use_fault(scope, use);
    if (!fault)
        fault = arena_format(arena, "module '%s' has no '%s'", use->name, name_in_module(item));
    return unknown_entity(arena, item->name, item->loc, fault);
}

static bool is_renamed(const FScope *scope, const char *module, const char *name) {
    LIST_FOR (use, scope->uses)
        LIST_FOR (item, use->declarators)
            if (strcmp(name_in_module(item), name) == 0 && strcmp(use->name, module) == 0)
                return true;
    return false;
}

static FEntity *search_uses(FScope *scope, const char *name) {
    Arena *arena = scope->semantics->arena;
    FEntity *found = NULL;
    LIST_FOR (use, scope->uses) {
        LIST_FOR (item, use->declarators)
            if (strcmp(item->name, name) == 0)
                found = combine(arena, found, find_listed(scope, use, item));
        if (!use->is_only && !is_renamed(scope, use->name, name))
            found = combine(arena, found, find_exported(scope, use, name));
    }
    return found;
}

static FEntity *find_used(FScope *scope, const char *name) {
    if (!scope->uses.count)
        return NULL;
    FEntity **answer = map_get_name(&scope->used, name);
    if (!answer) {
        answer = ARENA_NEW(scope->semantics->arena, FEntity *);
        *answer = search_uses(scope, name);
        map_put_name(scope->semantics->arena, &scope->used, name, answer);
    }
    return *answer;
}

static FEntity *find_in(FScope *scope, const char *name) {
    sema_collect(scope);
    FEntity *local = sema_complete(map_get_name(&scope->names, name));
    FEntity *generic = sema_complete(map_get_name(&scope->generics, name));
    Arena *arena = scope->semantics->arena;
    if (generic)
        return combine(arena, combine(arena, generic, local), find_used(scope, name));
    if (local)
        return local;
    bool is_own_name = scope->owner && !scope->parent && strcmp(scope->owner->entity.name, name) == 0;
    if (is_own_name && program_unit_is_procedure(scope->unit))
        return program_unit_entity(scope->unit);
    return find_used(scope, name);
}

FEntity *sema_find(FScope *scope, const char *name) {
    FEntity *found = NULL;
    for (; scope && (!found || found->kind == FE_GENERIC); scope = scope->parent)
        found = combine(scope->semantics->arena, found, find_in(scope, name));
    return found;
}

FEntity *sema_namesake(FEntity *entity, FEntityKind kind) {
    if (!entity || entity->kind == kind)
        return entity;
    if (entity->kind == FE_GENERIC)
        LIST_FOR (member, entity->members)
            if (member->kind == kind && (kind == FE_TYPE || strcmp(member->name, entity->name) == 0))
                return member;
    return NULL;
}

FEntity *sema_find_kind(FScope *scope, const char *name, FEntityKind kind) {
    sema_collect(scope);
    FEntity *local = map_get_name(&scope->names, name);
    if (local && local->kind == kind)
        return sema_complete(local);
    return sema_namesake(sema_find(scope, name), kind);
}

const FType *sema_implicit_type(FScope *scope, const char *name, FFault *fault) {
    bool is_none = scope->semantics->options->is_implicit_none || name[0] < 'a' || name[0] > 'z';
    for (FScope *host = scope; host && name[0] >= 'a' && name[0] <= 'z'; host = host->parent) {
        sema_collect(host);
        const FTypeSpec *spec = host->implicit_types[name[0] - 'a'];
        if (spec)
            return sema_type_of(host, spec, fault->loc, fault);
        is_none |= host->is_implicit_none;
        if (host->is_implicit_none || host->is_interface_body)
            break;
    }
    if (!is_none)
        return sema_default_type(scope, name[0] >= 'i' && name[0] <= 'n' ? F_INTEGER : F_REAL);
    fault->text = arena_format(scope->semantics->arena, "'%s' has no type", name);
    return NULL;
}

static bool expressions_mention(FExprList expressions, const char *name);

static bool mentions(const FExpr *expression, const char *name) {
    /* Long chains of operators lean to the left. */
    for (; expression; expression = expression->operands[0]) {
        if (expression->kind == FX_NAME && strcmp(expression->text, name) == 0)
            return true;
        if (mentions(expression->operands[1], name) || mentions(expression->operands[2], name) ||
            expressions_mention(expression->arguments, name))
            return true;
    }
    return false;
}

static bool expressions_mention(FExprList expressions, const char *name) {
    LIST_FOR (expression, expressions)
        if (mentions(expression, name))
            return true;
    return false;
}

static bool statements_mention(FStmtList statements, const char *name) {
    LIST_FOR (statement, statements) {
        if (expressions_mention(statement->expressions, name) || statements_mention(statement->body, name))
            return true;
        LIST_FOR (control, statement->controls)
            if (mentions(control.variable, name) || mentions(control.range, name))
                return true;
        LIST_FOR (branch, statement->branches)
            if (expressions_mention(branch->tests, name) || statements_mention(branch->body, name))
                return true;
    }
    return false;
}

/* An internal procedure shares an implicit variable with its host if the host names it too. */
static FScope *home_of_implicit(FScope *scope, const char *name) {
    FScope *own = scope->unit->scope;
    if (own->parent && !own->is_interface_body && statements_mention(own->parent->unit->body, name))
        return own->parent->unit->scope;
    return own;
}

FEntity *scope_lookup(FScope *scope, const char *name, Location loc) {
    FEntity *entity = sema_find(scope, name);
    if (entity)
        return entity;
    const char *missing = sema_missing_module(scope);
    if (missing)
        return unknown_entity(scope->semantics->arena, name, loc, missing);
    FScope *home = home_of_implicit(scope, name);
    if (sema_implicit_type(home, name, &(FFault){.loc = loc}))
        return sema_complete(&sema_declare(home, name, loc)->entity);
    const FProgramUnit *procedure = map_get_name(&scope->semantics->procedures, name);
    return procedure ? program_unit_entity(procedure) : NULL;
}
