/* Entities from the symbols of a .mod file. Each is registered before it is filled, since types refer to each other. */
#include "frontend/fortran/modules/module_file.h"

#include <ctype.h>
#include <string.h>

/* The fields of a component, of a type and of a shape. */
enum { COMPONENT_NAME = 1, COMPONENT_TYPE, COMPONENT_SHAPE, COMPONENT_ATTRIBUTES = 6, COMPONENT_INITIALIZER = 8 };
enum { TYPE_BASE, TYPE_KIND_OR_SYMBOL, TYPE_INTERFACE, TYPE_LENGTH = 6 };
enum { SHAPE_RANK, SHAPE_FORM = 2, SHAPE_BOUNDS };
/* The attributes begin with these, and go on with a word for each that is set. */
enum { ATTRIBUTE_FLAVOR, ATTRIBUTE_INTENT, ATTRIBUTE_INTERFACE = 3, ATTRIBUTE_SAVE, ATTRIBUTE_EXTENSION = 6 };
enum { LONGEST_CHAIN = 256, WIDE_CHARACTER_KIND = 4 };

static const struct {
    const char *word;
    unsigned bits;
} attribute_words[] = {
    {"ALLOCATABLE", F_BIT(F_ALLOCATABLE)},
    {"POINTER", F_BIT(F_POINTER)},
    {"PROC_POINTER", F_BIT(F_POINTER)},
    {"TARGET", F_BIT(F_TARGET)},
    {"PARAMETER", F_BIT(F_PARAMETER)},
    {"OPTIONAL", F_BIT(F_OPTIONAL)},
    {"VALUE", F_BIT(F_VALUE)},
    {"CONTIGUOUS", F_BIT(F_CONTIGUOUS)},
    {"VOLATILE", F_BIT(F_VOLATILE)},
    {"IN", F_BIT(F_INTENT_IN)},
    {"OUT", F_BIT(F_INTENT_OUT)},
    {"INOUT", F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT)},
    {"EXTERNAL", F_BIT(F_EXTERNAL)},
    {"INTRINSIC", F_BIT(F_INTRINSIC)},
    {"PROTECTED", F_BIT(F_PROTECTED)},
    {"IS_BIND_C", F_BIT(F_BIND)},
    {"CODIMENSION", F_BIT(F_COARRAY)},
    {"PURE", F_BIT(F_PURE)},
    {"ELEMENTAL", F_BIT(F_ELEMENTAL)},
    {"RECURSIVE", F_BIT(F_RECURSIVE)},
    {"ABSTRACT", F_BIT(F_ABSTRACT)},
    {"SEQUENCE", F_BIT(F_SEQUENCE)},
    {"EXPLICIT-SAVE", F_BIT(F_SAVE)},
};

static unsigned attributes_of(const ModItem *attributes) {
    unsigned bits = 0;
    for (int i = 0; i < COUNT_OF(attribute_words); i++)
        if (mod_has(attributes, attribute_words[i].word))
            bits |= attribute_words[i].bits;
    return bits;
}

FEntity *mod_new_entity(FModule *module, FEntityKind kind, const char *name) {
    FEntity *entity = ARENA_NEW(module->arena, FEntity);
    *entity = (FEntity){.kind = kind, .name = name};
    LIST_PUSH(module->arena, module->modules->unchecked, entity);
    return entity;
}

void mod_give_up(Arena *arena, FEntity *entity, const char *part) {
    entity->kind = FE_UNKNOWN;
    entity->initializer = NULL;
    entity->parent = NULL;
    entity->members.count = 0;
    entity->fault = arena_format(arena, "the %s of '%s' in its module file is not understood", part, entity->name);
}

/* class(t) is held as a generated type whose first component is the object. NULL for any other type. */
static const ModItem *class_object(const FModule *module, const ModItem *type) {
    const ModSymbol *holder = mod_symbol(module, mod_at(type, TYPE_KIND_OR_SYMBOL));
    return holder && mod_is(type, TYPE_BASE, "CLASS") ? mod_at(holder->components, 0) : NULL;
}

static bool find_derived(FModule *module, const ModItem *type, FType *found) {
    ModSymbol *symbol = mod_symbol(module, mod_at(type, TYPE_KIND_OR_SYMBOL));
    if (!symbol || !mod_is(symbol->attributes, ATTRIBUTE_FLAVOR, "DERIVED"))
        return false;
    if (mod_has(symbol->attributes, "UNLIMITED_POLY"))
        return found->base == F_POLYMORPHIC;
    found->derived = mod_entity(module, symbol);
    return found->derived->kind == FE_TYPE;
}

static FExpr *integer_constant(FModule *module, const ModItem *expression) {
    FExpr *constant = mod_constant(module, expression);
    return constant && constant->type->base == F_INTEGER && !constant->rank ? constant : NULL;
}

FType *mod_type(FModule *module, const ModItem *type) {
    static const char *const bases[] = {
        [F_INTEGER] = "INTEGER",     [F_REAL] = "REAL",       [F_COMPLEX] = "COMPLEX",  [F_LOGICAL] = "LOGICAL",
        [F_CHARACTER] = "CHARACTER", [F_DERIVED] = "DERIVED", [F_POLYMORPHIC] = "CLASS"};
    FType *found = ARENA_NEW(module->arena, FType);
    for (FBaseType base = F_INTEGER; base <= F_POLYMORPHIC; base++)
        if (mod_is(type, TYPE_BASE, bases[base]))
            found->base = base;
    if (mod_is(type, TYPE_BASE, "ASSUMED")) {
        found->base = F_POLYMORPHIC;
        return found;
    }
    if (found->base >= F_DERIVED) {
        const ModItem *object = class_object(module, type);
        return find_derived(module, object ? mod_at(object, COMPONENT_TYPE) : type, found) ? found : NULL;
    }
    int64_t kind = mod_number(type, TYPE_KIND_OR_SYMBOL);
    if (found->base == F_NO_TYPE || !(sema_is_valid_kind(found->base, kind) || kind == WIDE_CHARACTER_KIND))
        return NULL;
    found->kind = (int)kind;
    if (found->base == F_CHARACTER) {
        const FExpr *length = integer_constant(module, mod_at(mod_at(type, TYPE_LENGTH), 0));
        int64_t count = length ? length->value->integer : LENGTH_UNKNOWN;
        found->length = count >= 0 && count <= F_MAX_LENGTH ? count : LENGTH_UNKNOWN;
    }
    return found;
}

static void read_shape(FModule *module, FEntity *entity, const ModItem *shape) {
    int64_t rank = mod_number(shape, SHAPE_RANK);
    if (mod_is(shape, SHAPE_FORM, "ASSUMED_RANK"))
        entity->shape = F_ASSUMED_RANK;
    if (rank <= 0 || rank > F_MAX_RANK)
        return;
    if (mod_is(shape, SHAPE_FORM, "DEFERRED") || entity->attributes & (F_BIT(F_ALLOCATABLE) | F_BIT(F_POINTER)))
        entity->shape = F_DEFERRED_SHAPE;
    else if (mod_is(shape, SHAPE_FORM, "ASSUMED_SHAPE"))
        entity->shape = F_ASSUMED_SHAPE;
    else
        entity->shape = mod_is(shape, SHAPE_FORM, "ASSUMED_SIZE") ? F_ASSUMED_SIZE : F_EXPLICIT_SHAPE;
    FExpr *(*read_bound)(FModule *, const ModItem *) =
        entity->is_result || entity->is_dummy ? mod_result_bound : integer_constant;
    for (int i = 0; i < rank; i++) {
        FBounds bounds = {0};
        if (entity->shape != F_DEFERRED_SHAPE)
            bounds = (FBounds){read_bound(module, mod_at(shape, SHAPE_BOUNDS + 2 * i)),
                               read_bound(module, mod_at(shape, SHAPE_BOUNDS + 2 * i + 1))};
        LIST_PUSH(module->arena, entity->bounds, bounds);
    }
}

static void read_type_and_shape(FModule *module, FEntity *entity, const ModItem *type, const ModItem *shape) {
    const ModItem *object = class_object(module, type);
    if (object) {
        /* The holder of a plain dummy has a pointer too, which is not the user's. */
        const ModItem *attributes = mod_at(object, COMPONENT_ATTRIBUTES);
        entity->attributes |= attributes_of(attributes) & F_BIT(F_ALLOCATABLE);
        entity->attributes |= mod_has(attributes, "CLASS_POINTER") ? F_BIT(F_POINTER) : 0;
        shape = mod_at(object, COMPONENT_SHAPE);
    }
    entity->type = mod_type(module, type);
    read_shape(module, entity, shape);
    if (!entity->type)
        mod_give_up(module->arena, entity, "type");
}

static FEntity *read_component(FModule *module, const ModItem *item) {
    const ModItem *attributes = mod_at(item, COMPONENT_ATTRIBUTES);
    bool is_procedure = mod_has(attributes, "PROC_POINTER");
    FEntity *component =
        mod_new_entity(module, is_procedure ? FE_PROCEDURE : FE_VARIABLE, mod_text(item, COMPONENT_NAME));
    component->attributes = attributes_of(attributes);
    if (is_procedure)
        return component;
    read_type_and_shape(module, component, mod_at(item, COMPONENT_TYPE), mod_at(item, COMPONENT_SHAPE));
    /* gfortran gives an allocatable the defaults of its elements. */
    if (!entity_is_indirect(component))
        component->initializer = mod_constant(module, mod_at(item, COMPONENT_INITIALIZER));
    return component;
}

/* An extended type shares its parent's components, even while the parent is still being filled. */
static FEntity *component_of(FModule *module, const ModSymbol *type, int index) {
    const char *key = arena_format(module->arena, "%s %s %d", type->module, type->name, index);
    FEntity *component = map_get_name(&module->modules->shared, key);
    if (component)
        return component;
    FEntity *built = read_component(module, mod_at(type->components, index));
    component = map_get_name(&module->modules->shared, key);
    if (!component)
        map_put_name(module->arena, &module->modules->shared, key, built);
    return component ? component : built;
}

ModSymbol *mod_parent_type(const FModule *module, const ModSymbol *type) {
    if (!mod_number(type->attributes, ATTRIBUTE_EXTENSION))
        return NULL;
    return mod_symbol(module, mod_at(mod_at(mod_at(type->components, 0), COMPONENT_TYPE), TYPE_KIND_OR_SYMBOL));
}

ModSymbolList mod_lineage(const FModule *module, ModSymbol *type) {
    ModSymbol *youngest_first[LONGEST_CHAIN];
    int count = 0;
    for (; type && count < LONGEST_CHAIN; type = mod_parent_type(module, type))
        youngest_first[count++] = type;
    ModSymbolList lineage = {0};
    while (count)
        LIST_PUSH(module->arena, lineage, youngest_first[--count]);
    return lineage;
}

static void fill_type(FModule *module, ModSymbol *symbol, FEntity *type) {
    ModSymbolList lineage = mod_lineage(module, symbol);
    LIST_FOR (ancestor, lineage)
        for (int i = ancestor_index > 0; i < ancestor->components->count; i++)
            LIST_PUSH(module->arena, type->members, component_of(module, ancestor, i));
    if (lineage.count > 1)
        type->parent = component_of(module, symbol, 0);
    mod_add_bindings(module, symbol);
}

static void fill_variable(FModule *module, const ModSymbol *symbol, FEntity *variable) {
    variable->is_result |= mod_has(symbol->attributes, "RESULT");
    variable->is_equivalenced = symbol->is_equivalenced;
    variable->common_block = symbol->common_block;
    for (ModSymbol *before = symbol->previous_in_common; before; before = before->previous_in_common)
        LIST_PUSH(module->arena, variable->members, mod_entity(module, before));
    read_type_and_shape(module, variable, symbol->type, symbol->shape);
    variable->initializer = mod_constant(module, symbol->value);
    if (variable->attributes & F_BIT(F_PARAMETER) && !variable->initializer)
        mod_give_up(module->arena, variable, "value");
}

/* With no result clause, the function's own symbol describes the result. */
static FEntity *result_of(FModule *module, const ModSymbol *function) {
    const ModSymbol *named = mod_symbol(module, function->result), *symbol = named ? named : function;
    FEntity *result = mod_new_entity(module, FE_VARIABLE, symbol->name);
    result->attributes = attributes_of(symbol->attributes) & (F_BIT(F_ALLOCATABLE) | F_BIT(F_POINTER));
    result->is_result = true;
    fill_variable(module, symbol, result);
    return result;
}

/* procedure(other) has no dummies of its own. */
static const ModSymbol *interface_of(const FModule *module, const ModSymbol *symbol) {
    for (int steps = 0; steps < LONGEST_CHAIN; steps++) {
        const ModSymbol *other = mod_symbol(module, mod_at(symbol->type, TYPE_INTERFACE));
        if (!other)
            break;
        symbol = other;
    }
    return symbol;
}

static void fill_procedure(FModule *module, const ModSymbol *symbol, FEntity *procedure) {
    if (procedure->attributes & F_BIT(F_INTRINSIC))
        return;
    /* An interface body only says that the procedure exists. It is linked by its own name. */
    if (procedure->attributes & F_BIT(F_EXTERNAL) && !mod_has(symbol->attributes, "MODULE_PROCEDURE") &&
        !(procedure->attributes & F_BIT(F_POINTER)))
        procedure->module = NULL;
    symbol = interface_of(module, symbol);
    procedure->has_interface = !mod_is(symbol->attributes, ATTRIBUTE_INTERFACE, "UNKNOWN");
    if (mod_has(symbol->attributes, "FUNCTION")) {
        FEntity *result = result_of(module, symbol);
        procedure->type = result->type;
        procedure->result = procedure->has_interface ? result : NULL;
    }
    for (int i = 0; i < symbol->dummies->count; i++) {
        ModSymbol *dummy = mod_symbol(module, mod_at(symbol->dummies, i));
        if (!dummy) { /* An alternate return. */
            mod_give_up(module->arena, procedure, "interface");
            return;
        }
        LIST_PUSH(module->arena, procedure->members, mod_entity(module, dummy));
    }
}

static FEntity *declare(FModule *module, const ModSymbol *symbol) {
    const char *flavor = mod_text(symbol->attributes, ATTRIBUTE_FLAVOR);
    char *name = arena_strdup(module->arena, symbol->name);
    name[0] = (char)tolower((unsigned char)name[0]);
    FEntity *entity = mod_new_entity(module, FE_VARIABLE, name);
    if (strcmp(flavor, "DERIVED") == 0)
        entity->kind = FE_TYPE;
    else if (strcmp(flavor, "PROCEDURE") == 0)
        entity->kind = FE_PROCEDURE;
    else if (strcmp(flavor, "VARIABLE") != 0 && strcmp(flavor, "PARAMETER") != 0)
        mod_give_up(module->arena, entity, "kind");
    entity->module = symbol->is_at_module_level ? symbol->module : NULL;
    entity->binding_name = *symbol->binding_name ? symbol->binding_name : NULL;
    entity->attributes = attributes_of(symbol->attributes);
    entity->is_dummy = mod_has(symbol->attributes, "DUMMY");
    return entity;
}

FEntity *mod_entity(FModule *module, ModSymbol *symbol) {
    if (symbol->entity)
        return symbol->entity;
    Map *shared = &module->modules->shared;
    const char *key = arena_format(module->arena, "%s %s", symbol->module, symbol->name);
    symbol->entity = symbol->is_at_module_level ? map_get_name(shared, key) : NULL;
    if (symbol->entity)
        return symbol->entity;
    FEntity *entity = symbol->entity = declare(module, symbol);
    if (symbol->is_at_module_level)
        map_put_name(module->arena, shared, key, entity);
    if (entity->kind == FE_TYPE)
        fill_type(module, symbol, entity);
    else if (entity->kind == FE_PROCEDURE)
        fill_procedure(module, symbol, entity);
    else if (entity->kind == FE_VARIABLE)
        fill_variable(module, symbol, entity);
    return entity;
}
