/* Names, components, and applications, which are told apart here. A designator is folded only once it is whole, since
 * the subscripts of a constant need the bounds of its declaration. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

static FExpr *resolve_part(Resolver *resolver, const FExpr *expression);

static FExpr *refer_to(Resolver *resolver, const FExpr *expression, FEntity *entity) {
    bool lacks_value = entity_has(entity, F_PARAMETER) && entity->fault;
    if (entity->kind == FE_UNKNOWN || lacks_value)
        return sema_unusable(resolver, expression->loc, expression->text, entity->fault);
    if (entity->kind != FE_VARIABLE && entity->kind != FE_ASSOCIATE && entity->kind != FE_PROCEDURE)
        return sema_fail(resolver, expression->loc, "'%s' is not a variable", expression->text);
    if (entity->kind != FE_PROCEDURE && !entity->type)
        return sema_fail(resolver, expression->loc, "the declaration of '%s' depends on itself", expression->text);
    FExpr *result = sema_copy(resolver->arena, expression);
    result->entity = entity;
    result->type = entity->type;
    result->rank = entity->kind == FE_PROCEDURE ? 0 : entity->bounds.count;
    return result;
}

static FExpr *resolve_name(Resolver *resolver, const FExpr *name) {
    FEntity *entity = scope_lookup(resolver->scope, name->text, name->loc);
    if (!entity)
        return sema_fail(resolver, name->loc, "'%s' is not declared", name->text);
    FEntity *specific = sema_namesake(entity, FE_PROCEDURE);
    return refer_to(resolver, name, specific ? specific : entity);
}

static FExpr *folded(Resolver *resolver, FExpr *designator) {
    const FValue *value = sema_designated_value(resolver->arena, designator);
    if (!value || designator->kind == FX_CONSTANT)
        return designator;
    FExpr *constant = sema_constant_new(resolver->arena, designator->loc, designator->type, value);
    constant->entity = designator->entity;
    constant->spelling = designator->spelling;
    return constant;
}

/* z%re, z%im, x%kind, s%len */
static FExpr *resolve_intrinsic_part(Resolver *resolver, const FExpr *part, FExpr *object) {
    const char *function = NULL;
    if (object->type->base == F_COMPLEX && (strcmp(part->text, "re") == 0 || strcmp(part->text, "im") == 0))
        function = part->text[0] == 'r' ? "real" : "aimag";
    else if (strcmp(part->text, "kind") == 0 || strcmp(part->text, "len") == 0)
        function = part->text;
    else
        return sema_fail(resolver, part->loc, "%s has no component '%s'", sema_type_name(resolver->arena, object->type),
                         part->text);
    FExprList arguments = {0};
    LIST_PUSH(resolver->arena, arguments, folded(resolver, object));
    return sema_intrinsic_call(resolver, part, function, arguments);
}

static FEntity *component_of(const FExpr *object, const char *name) {
    return object->type->derived ? sema_find_component(object->type->derived, name) : NULL;
}

static FExpr *resolve_component(Resolver *resolver, const FExpr *expression, FExpr *object) {
    FEntity *component = component_of(object, expression->text);
    if (!component)
        return resolve_intrinsic_part(resolver, expression, object);
    FExpr *result = refer_to(resolver, expression, component);
    if (!result)
        return NULL;
    bool is_through_parent =
        object->kind == FX_COMPONENT && object->operands[0]->type->derived->parent == object->entity;
    result->operands[0] = is_through_parent ? object->operands[0] : object;
    if (!result->rank)
        result->rank = object->rank;
    return result;
}

static FExpr *resolve_object(Resolver *resolver, const FExpr *component) {
    FExpr *object = resolve_part(resolver, component->operands[0]);
    if (object && !sema_is_data(object))
        return sema_fail(resolver, object->loc, "expected a variable before '%%'");
    const FEntity *type = object ? object->type->derived : NULL;
    return type && type->kind == FE_UNKNOWN ? sema_unusable(resolver, object->loc, type->name, type->fault) : object;
}

FExpr *sema_range(Resolver *resolver, const FExpr *range) {
    FExpr *result = sema_node(resolver, FX_RANGE, range);
    result->rank = 1;
    for (int i = 0; i < COUNT_OF(range->operands); i++)
        if (range->operands[i] && !(result->operands[i] = sema_scalar_integer(resolver, range->operands[i])))
            return NULL;
    return result;
}

static FExpr *resolve_subscript(Resolver *resolver, const FExpr *subscript) {
    if (subscript->kind == FX_RANGE)
        return sema_range(resolver, subscript);
    FExpr *index = sema_operand(resolver, subscript);
    if (!index)
        return NULL;
    if (index->type->base == F_REAL) { /* An extension that old programs rely on. */
        FExprList arguments = {0};
        LIST_PUSH(resolver->arena, arguments, index);
        index = sema_intrinsic_call(resolver, subscript, "int", arguments);
    }
    if (index && (index->type->base != F_INTEGER || index->rank > 1))
        return sema_fail(resolver, subscript->loc, "a subscript must be an integer or a vector of integers");
    return index;
}

static FExpr *resolve_subscripts(Resolver *resolver, const FExpr *application, FExpr *array) {
    int rank = array->entity->bounds.count;
    if (application->arguments.count != rank)
        return sema_fail(resolver, application->loc, "'%s' has rank %d, not %d", array->text, rank,
                         application->arguments.count);
    FExpr *result = sema_node(resolver, FX_SUBSCRIPTS, application);
    result->operands[0] = array;
    result->type = array->type;
    LIST_FOR (argument, application->arguments) {
        FExpr *subscript = resolve_subscript(resolver, argument);
        if (!subscript)
            return NULL;
        result->rank += subscript->rank;
        LIST_PUSH(resolver->arena, result->arguments, subscript);
    }
    int parent_rank = array->kind == FX_COMPONENT ? array->operands[0]->rank : 0;
    if (parent_rank && result->rank)
        return sema_fail(resolver, application->loc, "only one part of a variable can be an array");
    result->rank += parent_rank;
    return result;
}

static int64_t substring_length(const FExpr *string, const FExpr *range) {
    const FExpr *first = range->operands[0], *last = range->operands[1];
    if (first && last && first->kind == FX_NAME && last->kind == FX_NAME && first->entity == last->entity)
        return 1;
    if ((first && !sema_is_constant(first)) || (last ? !sema_is_constant(last) : string->type->length < 0))
        return LENGTH_UNKNOWN;
    int64_t begin = first ? first->value->integer : 1;
    int64_t end = last ? last->value->integer : string->type->length;
    return end < begin ? 0 : begin < 1 ? LENGTH_UNKNOWN : end - begin + 1;
}

static bool is_substring(const FExpr *application, const FType *type) {
    return type && type->base == F_CHARACTER && application->arguments.count == 1 &&
           application->arguments.items[0]->kind == FX_RANGE;
}

static FExpr *resolve_substring(Resolver *resolver, const FExpr *application, FExpr *string) {
    FExpr *range = sema_range(resolver, application->arguments.items[0]);
    if (!range)
        return NULL;
    FExpr *result = sema_node(resolver, FX_SUBSTRING, application);
    result->operands[0] = folded(resolver, string);
    result->type = sema_character_type(resolver->arena, substring_length(string, range));
    result->rank = string->rank;
    LIST_PUSH(resolver->arena, result->arguments, range);
    return result;
}

static FExpr *apply_to_data(Resolver *resolver, const FExpr *application, FExpr *object) {
    if (!object)
        return NULL;
    bool is_named = object->kind == FX_NAME || object->kind == FX_COMPONENT;
    if (is_named && object->entity->kind == FE_PROCEDURE)
        return sema_fail(resolver, application->loc, "a call through a procedure pointer is not supported");
    if (is_named && object->entity->shape != F_SCALAR)
        return resolve_subscripts(resolver, application, object);
    if (is_substring(application, object->type))
        return resolve_substring(resolver, application, object);
    return sema_fail(resolver, application->loc, "'%s' is not an array", sema_spelling(object));
}

static bool is_applied_as_data(const FExpr *application, const FEntity *entity) {
    if (!entity)
        return false;
    if (entity->kind == FE_VARIABLE)
        return entity->shape != F_SCALAR || is_substring(application, entity->type);
    return entity->kind == FE_ASSOCIATE;
}

static FExpr *resolve_application(Resolver *resolver, const FExpr *application) {
    const FExpr *callee = application->operands[0];
    if (callee->kind == FX_NAME && !is_applied_as_data(application, sema_find(resolver->scope, callee->text)))
        return sema_call_by_name(resolver, application, true);
    if (callee->kind != FX_COMPONENT)
        return apply_to_data(resolver, application, resolve_part(resolver, callee));
    FExpr *object = resolve_object(resolver, callee);
    if (!object)
        return NULL;
    if (object->type->derived && !component_of(object, callee->text))
        return sema_bound_call(resolver, application, folded(resolver, object), true);
    return apply_to_data(resolver, application, resolve_component(resolver, callee, object));
}

static FExpr *resolve_part_by_kind(Resolver *resolver, const FExpr *expression) {
    if (expression->kind == FX_NAME)
        return resolve_name(resolver, expression);
    if (expression->kind == FX_APPLY)
        return resolve_application(resolver, expression);
    if (expression->kind != FX_COMPONENT)
        return sema_resolve(resolver, expression);
    FExpr *object = resolve_object(resolver, expression);
    FExpr *component = object ? resolve_component(resolver, expression, object) : NULL;
    if (component && component->kind == FX_COMPONENT && object->rank && component->entity->bounds.count)
        return sema_fail(resolver, expression->loc, "only one part of a variable can be an array");
    return component;
}

static FExpr *resolve_part(Resolver *resolver, const FExpr *expression) {
    FSemantics *semantics = resolver->scope->semantics;
    FExpr *result = ++semantics->depth > DEPTH_LIMIT
                        ? sema_fail(resolver, expression->loc, "the variable has too many parts")
                        : resolve_part_by_kind(resolver, expression);
    semantics->depth--;
    return result;
}

FExpr *sema_designator(Resolver *resolver, const FExpr *expression) {
    FExpr *designator = resolve_part(resolver, expression);
    return designator ? folded(resolver, designator) : NULL;
}
