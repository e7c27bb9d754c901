/* Type-bound procedures. A type lists only its own, each as (name (access ... PASS SPECIFIC ... 'dummy' 1 target)). */
#include "frontend/fortran/modules/module_file.h"

#include <string.h>

enum { BINDINGS_NAMED = 1, BINDINGS_USER_OPERATORS, BINDINGS_OPERATORS };
enum { BINDING_OVERRIDING = 1, BINDING_PASS, BINDING_FORM, BINDING_PASSED_DUMMY = 5, BINDING_TARGET = 7 };

static FEntity *find_binding(const FEntityList *bindings, const char *name) {
    LIST_FOR (binding, *bindings)
        if (strcmp(binding->name, name) == 0)
            return binding;
    return NULL;
}

/* An extension overrides a specific binding, and adds to a generic one. */
static FEntity *binding_named(FModule *module, FEntity *type, FEntityKind kind, const char *name) {
    FEntity *binding = find_binding(&type->bindings, name);
    if (!binding) {
        binding = mod_new_entity(module, kind, name);
        LIST_PUSH(module->arena, type->bindings, binding);
    }
    return binding;
}

static void add_specific(FModule *module, FEntity *type, const char *name, const ModItem *item) {
    ModSymbol *target = mod_symbol(module, mod_at(item, BINDING_TARGET));
    if (!target || !mod_is(item, BINDING_FORM, "SPECIFIC"))
        return;
    FEntity *binding = binding_named(module, type, FE_PROCEDURE, name);
    const char *dummy = mod_text(item, BINDING_PASSED_DUMMY);
    binding->passed_dummy = mod_is(item, BINDING_PASS, "NOPASS") ? "" : *dummy ? dummy : NULL;
    binding->attributes = mod_is(item, BINDING_OVERRIDING, "NON_OVERRIDABLE") ? F_BIT(F_NON_OVERRIDABLE) : 0;
    binding->bound_procedure = mod_entity(module, target);
}

/* The target alternates a flag and the name of a specific binding. */
static void add_generic(FModule *module, FEntity *type, const char *name, const ModItem *item) {
    if (!mod_is(item, BINDING_FORM, "GENERIC"))
        return;
    FEntity *generic = binding_named(module, type, FE_GENERIC, name);
    const ModItem *targets = mod_at(item, BINDING_TARGET);
    for (int i = 1; i < targets->count; i += 2) {
        FEntity *specific = find_binding(&type->bindings, mod_text(targets, i));
        if (specific && specific->bound_procedure && !find_binding(&generic->members, specific->name))
            LIST_PUSH(module->arena, generic->members, specific);
    }
}

typedef void BindingAdder(FModule *module, FEntity *type, const char *name, const ModItem *item);

static void add_each(FModule *module, FEntity *type, const ModSymbol *owner, BindingAdder *add) {
    for (int group = BINDINGS_NAMED; group <= BINDINGS_OPERATORS; group++) {
        const ModItem *entries = mod_at(owner->bindings, group);
        for (int i = 0; i < entries->count; i++) {
            const char *name = mod_text(mod_at(entries, i), 0);
            if (group == BINDINGS_USER_OPERATORS)
                name = arena_format(module->arena, "operator(.%s.)", name);
            else if (group == BINDINGS_OPERATORS)
                name = mod_operator_name(module->arena, mod_number(mod_at(entries, i), 0));
            add(module, type, name, mod_at(mod_at(entries, i), 1));
        }
    }
}

void mod_add_bindings(FModule *module, ModSymbol *type) {
    ModSymbolList lineage = mod_lineage(module, type);
    LIST_FOR (ancestor, lineage)
        add_each(module, type->entity, ancestor, add_specific);
    LIST_FOR (ancestor, lineage)
        add_each(module, type->entity, ancestor, add_generic);
}
