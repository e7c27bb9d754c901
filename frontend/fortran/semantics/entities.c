/* Works out what one entity is from its declarations: its type, then its shape, then its value. An entity that is
 * reached again on the way shows what is known so far, which is all that `real :: x = huge(x)` needs. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

static void give_up(FEntity *entity, const char *why) {
    entity->kind = FE_UNKNOWN;
    entity->fault = why;
}

static const FType *declared_type(const Declared *declared, FFault *fault) {
    const FEntity *entity = &declared->entity;
    if (declared->type_spec)
        return sema_type_of(entity->scope, declared->type_spec, entity->loc, fault);
    if (declared->is_enumerator)
        return fortran_type(entity->scope->semantics->arena, F_INTEGER, sizeof(int));
    const FEntity *outer = declared->is_index ? sema_find(entity->scope->parent, entity->name) : NULL;
    if (outer && outer->type)
        return outer->type;
    const FType *type = sema_implicit_type(entity->scope, entity->name, fault);
    return type || !declared->is_index ? type : sema_default_type(entity->scope, F_INTEGER);
}

static bool complete_own_type(Declared *declared) {
    FFault fault = {.loc = declared->entity.loc};
    declared->entity.type = declared_type(declared, &fault);
    if (!declared->entity.type)
        give_up(&declared->entity, fault.text);
    return declared->entity.type != NULL;
}

static const FExpr *upper_bound(const FExpr *dimension) {
    return dimension->kind == FX_RANGE ? dimension->operands[1] : dimension;
}

static FShapeKind shape_kind(const Declared *declared) {
    if (!declared->shape.count)
        return F_SCALAR;
    const FExpr *last = upper_bound(declared->shape.items[declared->shape.count - 1]);
    if (!last)
        return entity_is_indirect(&declared->entity) ? F_DEFERRED_SHAPE : F_ASSUMED_SHAPE;
    if (last->kind == FX_ANY_RANK)
        return F_ASSUMED_RANK;
    return last->kind == FX_ASTERISK ? F_ASSUMED_SIZE : F_EXPLICIT_SHAPE;
}

static FExpr *resolve_bound(FEntity *array, const FExpr *bound) {
    if (!bound || bound->kind == FX_ASTERISK)
        return NULL;
    FFault fault = {0};
    Resolver resolver = sema_resolver(array->scope, &fault);
    FExpr *resolved = sema_scalar_integer(&resolver, bound);
    if (!resolved)
        array->fault = fault.text;
    return resolved;
}

static void complete_shape(Declared *declared) {
    FEntity *entity = &declared->entity;
    entity->shape = shape_kind(declared);
    if (entity->shape == F_ASSUMED_RANK)
        return;
    for (int i = 0; i < declared->shape.count; i++)
        LIST_PUSH(entity->scope->semantics->arena, entity->bounds, (FBounds){0});
    for (int i = 0; i < declared->shape.count && entity->shape != F_DEFERRED_SHAPE; i++) {
        const FExpr *dimension = declared->shape.items[i];
        const FExpr *lower = dimension->kind == FX_RANGE ? dimension->operands[0] : NULL;
        FBounds *bounds = &entity->bounds.items[i];
        bounds->lower = lower ? resolve_bound(entity, lower) : sema_integer_constant(entity->scope, 1, entity->loc);
        bounds->upper = resolve_bound(entity, upper_bound(dimension));
    }
}

/* character(*) and dimension(*) of a named constant come from its value. */
static void adopt_from_value(FEntity *constant, const FExpr *value) {
    if (constant->type->base == F_CHARACTER && constant->type->length == LENGTH_UNKNOWN &&
        value->type->base == F_CHARACTER)
        constant->type = value->type;
    if (constant->shape != F_ASSUMED_SIZE || value->rank != constant->bounds.count)
        return;
    constant->shape = F_EXPLICIT_SHAPE;
    for (int i = 0; i < value->rank; i++) {
        FBounds *bounds = &constant->bounds.items[i];
        int64_t upper;
        if (sema_is_constant(bounds->lower) &&
            !__builtin_add_overflow(bounds->lower->value->integer, value->value->extents.items[i] - 1, &upper))
            bounds->upper = sema_integer_constant(constant->scope, upper, constant->loc);
    }
}

static void note_unknown_name(const FExpr *name, void *is_known) {
    const FEntity *entity = name->entity;
    bool is_index = entity->scope && ((const Declared *)entity)->is_index;
    *(bool *)is_known &= is_index || (entity_has(entity, F_PARAMETER) && entity->initializer);
}

/* What cannot be folded here can still be computed by device code, if it follows from earlier constants alone. */
static bool can_compute(const FEntity *constant, const FExpr *formula) {
    bool is_known = true;
    walk_names(formula, note_unknown_name, &is_known);
    return is_known && sema_can_assign(constant->type, formula->type) &&
           (!formula->rank || formula->rank == constant->bounds.count);
}

static void complete_initializer(FEntity *entity, const FExpr *initializer) {
    FFault fault = {0};
    Resolver resolver = sema_resolver(entity->scope, &fault);
    resolver.needs_constant = true;
    FExpr *value = sema_operand(&resolver, initializer);
    if (value && !sema_is_constant(value) && entity_has(entity, F_PARAMETER) && can_compute(entity, value)) {
        entity->initializer = value;
        return;
    }
    if (value && !sema_is_constant(value))
        value = sema_constant(&resolver, initializer);
    if (value && entity_has(entity, F_PARAMETER))
        adopt_from_value(entity, value);
    entity->initializer = value ? sema_value_for(&resolver, entity, value) : NULL;
    if (!entity->initializer)
        entity->fault = fault.text;
}

static void complete_implicit_enumerator(Declared *declared) {
    FEntity *entity = &declared->entity;
    const FEntity *previous = sema_complete(declared->previous_enumerator);
    if (previous && !sema_is_constant(previous->initializer)) {
        give_up(entity, previous->fault ? previous->fault : "its value depends on itself");
        return;
    }
    int64_t number = previous ? previous->initializer->value->integer + 1 : 0;
    entity->initializer = sema_integer_constant(entity->scope, number, entity->loc);
    entity->initializer->type = entity->type;
}

static bool is_named_in_scope(const FEntity *entity) {
    return map_get_name(&entity->scope->names, entity->name) == entity;
}

static void complete_storage(Declared *declared) {
    FEntity *entity = &declared->entity;
    const FScope *scope = entity->scope;
    entity->attributes |= (uintptr_t)map_get_name(&scope->access, entity->name);
    if (entity->is_dummy || entity->is_result || entity_has(entity, F_PARAMETER))
        return;
    if (entity_has(entity, F_SAVE))
        sema_apply_data(entity);
    if (declared->initializer || (scope->default_attributes & F_BIT(F_SAVE)))
        entity->attributes |= F_BIT(F_SAVE);
}

static void complete_variable(Declared *declared) {
    FEntity *entity = &declared->entity;
    if (declared->shape.count > F_MAX_RANK) {
        give_up(entity, arena_format(entity->scope->semantics->arena, "it has more than %d dimensions", F_MAX_RANK));
        return;
    }
    if (declared->is_enumerator && (declared->type_spec || declared->shape.count)) {
        give_up(entity, "it is declared twice");
        return;
    }
    if (!complete_own_type(declared))
        return;
    complete_shape(declared);
    if (declared->initializer && !entity_has(entity, F_POINTER))
        complete_initializer(entity, declared->initializer);
    else if (declared->is_enumerator)
        complete_implicit_enumerator(declared);
    if (is_named_in_scope(entity))
        complete_storage(declared);
}

static const FProgramUnit *find_definition(const FEntity *procedure, const FProgramUnit *unit) {
    const FSemantics *semantics = procedure->scope->semantics;
    if (unit && !unit->scope->is_interface_body)
        return unit;
    if (procedure->is_dummy || entity_has(procedure, F_POINTER))
        return NULL;
    if (unit && (unit->attributes & F_BIT(F_SEPARATE)))
        return map_get_name(&semantics->separate_bodies, sema_qualified_name(procedure));
    return map_get_name(&semantics->procedures, procedure->name);
}

/* Declared by `external`, `intrinsic` or `procedure`. */
static void complete_external(Declared *declared) {
    FEntity *entity = &declared->entity;
    entity->kind = FE_PROCEDURE;
    if (entity_has(entity, F_INTRINSIC))
        return;
    if (!entity_has(entity, F_POINTER))
        entity->module = NULL;
    entity->definition = find_definition(entity, NULL);
    const FEntity *model =
        declared->interface_name ? sema_find_kind(entity->scope, declared->interface_name, FE_PROCEDURE) : NULL;
    if (!model) {
        entity->type = declared_type(declared, &(FFault){.loc = entity->loc});
        return;
    }
    entity->type = model->type;
    entity->result = model->result;
    entity->members = model->members;
    entity->has_interface = model->has_interface;
    entity->attributes |= model->attributes & (F_BIT(F_PURE) | F_BIT(F_ELEMENTAL));
}

static void complete_procedure(Declared *declared) {
    FEntity *entity = &declared->entity;
    const FProgramUnit *unit = declared->unit;
    if (unit->scope->parent)
        sema_collect(unit->scope->parent);
    sema_collect(unit->scope);
    entity->has_interface = true;
    entity->definition = find_definition(entity, unit);
    if (unit->binding_name || (unit->attributes & F_BIT(F_BIND)))
        entity->binding_name = unit->binding_name ? unit->binding_name : unit->name;
    /* An interface body may have taken the place of a dummy. */
    for (int i = 0; i < entity->members.count; i++)
        entity->members.items[i] = sema_complete(map_get_name(&unit->scope->names, entity->members.items[i]->name));
    if (entity->result)
        entity->type = sema_complete(entity->result)->type;
}

static void complete_generic(Declared *declared) {
    FEntity *generic = &declared->entity;
    Arena *arena = generic->scope->semantics->arena;
    LIST_FOR (interface, declared->statements) {
        LIST_FOR (body, interface->units)
            LIST_PUSH(arena, generic->members, program_unit_entity(body));
        LIST_FOR (declarator, interface->declarators) {
            FEntity *specific = sema_find_kind(generic->scope, declarator->name, FE_PROCEDURE);
            if (specific)
                LIST_PUSH(arena, generic->members, specific);
        }
    }
}

static void complete_statement_function(Declared *declared) {
    FEntity *function = &declared->entity;
    if (!complete_own_type(declared))
        return;
    const FExprList sides = declared->statements.items[0]->expressions;
    FScope *scope = function->scope;
    LIST_FOR (dummy, sides.items[0]->arguments) {
        scope = scope_with_index(scope, dummy);
        LIST_PUSH(scope->semantics->arena, function->members, sema_find(scope, dummy->text));
    }
    FFault fault = {0};
    Resolver resolver = sema_resolver(scope, &fault);
    function->initializer = sema_operand(&resolver, sides.items[1]);
    if (!function->initializer)
        give_up(function, fault.text);
    else if (!sema_can_assign(function->type, function->initializer->type))
        give_up(function, "its expression has another type");
}

/* The expression in `rank (n)`, if the scope is such a branch of a select rank construct. */
static const FExpr *selected_rank(const FScope *scope) {
    LIST_FOR (branch, scope->construct->branches)
        if (branch->scope == scope && branch->tests.count)
            return branch->tests.items[0];
    return NULL;
}

static void complete_associate(Declared *declared) {
    FEntity *name = &declared->entity;
    FFault fault = {0};
    Resolver resolver = sema_resolver(name->scope->parent, &fault);
    name->initializer = sema_operand(&resolver, declared->initializer);
    if (!name->initializer) {
        give_up(name, fault.text);
        return;
    }
    name->type = name->initializer->type;
    if (declared->type_spec && !complete_own_type(declared))
        return;
    const FExpr *selected = selected_rank(name->scope);
    int64_t rank = name->initializer->rank;
    if (selected && (!sema_constant_integer(&resolver, selected, &rank) || rank < 0 || rank > F_MAX_RANK)) {
        give_up(name, "its rank is not known");
        return;
    }
    name->shape = rank ? F_ASSUMED_SHAPE : F_SCALAR;
    for (int i = 0; i < rank; i++)
        LIST_PUSH(resolver.arena, name->bounds, (FBounds){0});
}

static void complete_by_kind(Declared *declared) {
    switch (declared->entity.kind) {
    case FE_VARIABLE:
        if (declared->entity.attributes & (F_BIT(F_EXTERNAL) | F_BIT(F_INTRINSIC)))
            complete_external(declared);
        else
            complete_variable(declared);
        break;
    case FE_PROCEDURE:
        complete_procedure(declared);
        break;
    case FE_GENERIC:
        complete_generic(declared);
        break;
    case FE_TYPE:
        sema_complete_type(declared);
        break;
    case FE_STATEMENT_FUNCTION:
        complete_statement_function(declared);
        break;
    case FE_ASSOCIATE:
        complete_associate(declared);
        break;
    case FE_UNKNOWN:
        break;
    }
}

FEntity *sema_complete(FEntity *entity) {
    Declared *declared = (Declared *)entity;
    if (!entity || !entity->scope || declared->is_started)
        return entity;
    declared->is_started = true;
    FSemantics *semantics = entity->scope->semantics;
    if (++semantics->depth > DEPTH_LIMIT)
        give_up(entity, "its declaration depends on too many others");
    else
        complete_by_kind(declared);
    semantics->depth--;
    return entity;
}
