/* Array and structure constructors. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

/* Beyond this, an implied do in a region is better off as a loop than as a table. */
enum { OPTIONAL_ELEMENT_LIMIT = 4096 };

typedef struct Gathering {
    const FType *type;
    FValue *array;
    int64_t work_left;
} Gathering;

FExpr *sema_value_for(Resolver *resolver, const FEntity *target, const FExpr *constant) {
    Shape shape;
    if (!sema_entity_shape(target, &shape) || sema_element_count(&shape) > ELEMENT_LIMIT)
        return sema_fail(resolver, constant->loc, "the shape of '%s' is unknown or too large for a constant",
                         target->name);
    const FValue *value = sema_convert(resolver->arena, constant, target->type);
    if (!value || (constant->rank && (!shape.rank || value->elements.count != sema_element_count(&shape))))
        return sema_fail(resolver, constant->loc, "the value does not suit '%s'", target->name);
    if (constant->rank) { /* The values between slashes of an old declaration come as a vector. */
        FValue *shaped = sema_array_new(resolver->arena, &shape);
        shaped->elements = value->elements;
        value = shaped;
    } else if (shape.rank) {
        value = sema_broadcast(resolver->arena, value, &shape);
    }
    FExpr *result = sema_constant_new(resolver->arena, constant->loc, target->type, value);
    result->spelling = constant->spelling;
    return result;
}

bool sema_unroll(Resolver *resolver, const FExpr *loop, ItemVisitor *visit, void *context) {
    const FExpr *range = sema_range(resolver, loop->operands[1]);
    Progression steps;
    if (!range || !sema_progression(range, NULL, &steps) || steps.count > ELEMENT_LIMIT)
        return sema_fail(resolver, loop->loc, "cannot evaluate the implied do");
    Resolver inner = *resolver;
    inner.scope = sema_scope_new(resolver->scope);
    Declared *declared = sema_declare(inner.scope, loop->operands[0]->text, loop->loc);
    declared->is_index = true;
    FEntity *index = sema_complete(&declared->entity);
    if (!index->type || index->type->base != F_INTEGER)
        return sema_fail(resolver, loop->loc, "the index of an implied do must be an integer");
    index->attributes |= F_BIT(F_PARAMETER);
    for (int64_t i = 0; i < steps.count; i++) {
        const FValue *value = sema_integer_value(resolver->arena, steps.first + i * steps.step);
        index->initializer = sema_constant_new(resolver->arena, loop->loc, index->type, value);
        LIST_FOR (item, loop->arguments)
            if (!visit(&inner, item, context))
                return false;
    }
    return true;
}

static bool gather(Resolver *resolver, const FExpr *item, void *context) {
    Gathering *gathering = context;
    if (--gathering->work_left < 0)
        return false;
    if (item->kind == FX_IMPLIED_DO && !item->type)
        return sema_unroll(resolver, item, gather, gathering);
    const FExpr *constant = sema_operand(resolver, item);
    const FValue *value = sema_is_constant(constant) ? sema_convert(resolver->arena, constant, gathering->type) : NULL;
    if (!value)
        return false;
    if (!constant->rank) {
        LIST_PUSH(resolver->arena, gathering->array->elements, value);
        return true;
    }
    gathering->work_left -= value->elements.count;
    LIST_FOR (element, value->elements)
        LIST_PUSH(resolver->arena, gathering->array->elements, element);
    return true;
}

static const FValue *fold_constructor(const Resolver *outer, const FExpr *written, const FExpr *resolved) {
    Resolver resolver = *outer;
    resolver.fault = &(FFault){0};
    Gathering gathering = {resolved->type, ARENA_NEW(resolver.arena, FValue),
                           resolver.needs_constant ? ELEMENT_LIMIT : OPTIONAL_ELEMENT_LIMIT};
    for (int i = 0; i < written->arguments.count; i++) {
        const FExpr *item = written->arguments.items[i];
        if (!gather(&resolver, item->kind == FX_IMPLIED_DO ? item : resolved->arguments.items[i], &gathering))
            return NULL;
    }
    LIST_PUSH(resolver.arena, gathering.array->extents, gathering.array->elements.count);
    return gathering.array;
}

static bool resolve_items(Resolver *resolver, FExprList items, FExpr *result);

static FExpr *resolve_implied_do(Resolver *resolver, const FExpr *loop, const FType *type) {
    Resolver inner = *resolver;
    inner.scope = scope_with_index(resolver->scope, loop->operands[0]);
    FExpr *result = sema_node(resolver, FX_IMPLIED_DO, loop);
    result->type = type;
    result->rank = 1;
    result->operands[0] = sema_scalar_integer(&inner, loop->operands[0]);
    result->operands[1] = result->operands[0] ? sema_range(resolver, loop->operands[1]) : NULL;
    return result->operands[1] && resolve_items(&inner, loop->arguments, result) ? result : NULL;
}

/* A result with no type yet takes that of the first item. */
static bool resolve_items(Resolver *resolver, FExprList items, FExpr *result) {
    LIST_FOR (item, items) {
        FExpr *resolved = item->kind == FX_IMPLIED_DO ? resolve_implied_do(resolver, item, result->type)
                                                      : sema_operand(resolver, item);
        if (!resolved)
            return false;
        if (!result->type)
            result->type = resolved->type;
        if (!sema_can_assign(result->type, resolved->type))
            return sema_fail(resolver, item->loc, "the values of an array constructor differ in type");
        LIST_PUSH(resolver->arena, result->arguments, resolved);
    }
    return result->type || sema_fail(resolver, result->loc, "an empty array constructor needs a type");
}

FExpr *sema_array_constructor(Resolver *resolver, const FExpr *constructor) {
    FExpr *result = sema_node(resolver, FX_ARRAY, constructor);
    result->rank = 1;
    if (constructor->type_spec.base != F_NO_TYPE) {
        result->type = sema_type_of(resolver->scope, &constructor->type_spec, constructor->loc, resolver->fault);
        if (!result->type)
            return NULL;
    }
    if (!resolve_items(resolver, constructor->arguments, result))
        return NULL;
    const FValue *value = fold_constructor(resolver, constructor, result);
    return value ? sema_constant_new(resolver->arena, constructor->loc, result->type, value) : result;
}

static bool is_null(const FExpr *expression) {
    return expression->kind == FX_INTRINSIC && strcmp(expression->text, "null") == 0;
}

static bool complete_component(Resolver *resolver, Location loc, const FEntity *component, FExpr **slot) {
    if (!*slot)
        *slot = component->initializer;
    if (entity_is_indirect(component)) {
        *slot = *slot && is_null(*slot) ? NULL : *slot;
        return true;
    }
    if (!*slot)
        return sema_fail(resolver, loc, "component '%s' has no value", component->name);
    if (!component->type || !sema_is_data(*slot) || !sema_can_assign(component->type, (*slot)->type) ||
        ((*slot)->rank && (*slot)->rank != component->bounds.count))
        return sema_fail(resolver, (*slot)->loc, "the value does not suit '%s'", component->name);
    if (sema_is_constant(*slot))
        *slot = sema_value_for(resolver, component, *slot);
    return *slot != NULL;
}

FExpr *sema_structure_constructor(Resolver *resolver, const FExpr *call, FEntity *type, FExprList arguments) {
    Arena *arena = resolver->arena;
    FExpr *result = sema_node(resolver, FX_STRUCTURE, call);
    FType *result_type = ARENA_NEW(arena, FType);
    *result_type = (FType){.base = F_DERIVED, .derived = type};
    result->type = result_type;
    result->arguments = sema_empty_slots(arena, type->members.count);
    const char *problem = sema_match_arguments(arena, sema_member_names(arena, type), arguments, result->arguments);
    if (problem)
        return sema_fail(resolver, call->loc, "in the constructor of '%s', %s", type->name, problem);
    FValue *value = ARENA_NEW(arena, FValue);
    bool is_constant = true;
    for (int i = 0; i < type->members.count; i++) {
        FExpr **slot = &result->arguments.items[i];
        if (!complete_component(resolver, call->loc, type->members.items[i], slot))
            return NULL;
        is_constant &= !*slot || (sema_is_constant(*slot) && !entity_is_indirect(type->members.items[i]));
        LIST_PUSH(arena, value->elements, *slot ? (*slot)->value : NULL);
    }
    return is_constant ? sema_constant_new(arena, call->loc, result_type, value) : result;
}
