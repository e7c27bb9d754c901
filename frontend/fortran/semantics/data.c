/* The initial value that data statements give a variable. */
#include "frontend/fortran/semantics/expressions/resolver.h"
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

/* Walks the objects and the values of a data statement side by side. */
typedef struct DataWalk {
    FEntity *variable;
    Shape shape;
    FValue *image; /* The variable's elements; a scalar is one. */
    FExprList values;
    int next_value;
    int64_t repeats_left;
    FExpr *value;
} DataWalk;

static bool names_variable(const FExpr *object, const char *name) {
    object = designator_root(object);
    if (object->kind == FX_NAME)
        return strcmp(object->text, name) == 0;
    LIST_FOR (item, object->arguments)
        if (names_variable(item, name))
            return true;
    return false;
}

static bool take_value(Resolver *resolver, DataWalk *walk) {
    while (walk->repeats_left <= 0) {
        if (walk->next_value == walk->values.count)
            return sema_fail(resolver, walk->variable->loc, "a data statement has too few values");
        const FExpr *item = walk->values.items[walk->next_value++];
        bool is_repeated = item->kind == FX_BINARY && strcmp(item->text, "*") == 0;
        walk->repeats_left = 1;
        if (is_repeated && !sema_constant_integer(resolver, item->operands[0], &walk->repeats_left))
            return false;
        walk->value = sema_constant(resolver, is_repeated ? item->operands[1] : item);
        if (!walk->value)
            return false;
    }
    walk->repeats_left--;
    return true;
}

static bool store(Resolver *resolver, DataWalk *walk, int64_t position) {
    const FValue *value = walk->value->rank ? NULL : sema_convert(resolver->arena, walk->value, walk->variable->type);
    if (!value)
        return sema_fail(resolver, walk->value->loc, "a value of a data statement has the wrong type");
    walk->image->elements.items[position] = value;
    return true;
}

static bool walk_object(Resolver *resolver, const FExpr *object, void *context) {
    DataWalk *walk = context;
    if (object->kind == FX_IMPLIED_DO)
        return sema_unroll(resolver, object, walk_object, walk);
    const FExpr *part = sema_operand(resolver, object);
    if (!part)
        return false;
    const FExpr *whole = part->kind == FX_SUBSCRIPTS ? part->operands[0] : part;
    Selection selection;
    if (whole->kind != FX_NAME || !sema_select(resolver->arena, part, &selection))
        return sema_fail(resolver, object->loc, "this object of a data statement is not supported");
    LIST_FOR (position, selection.positions)
        if (!take_value(resolver, walk) || (whole->entity == walk->variable && !store(resolver, walk, position)))
            return false;
    return true;
}

static bool start_image(Resolver *resolver, DataWalk *walk) {
    const FEntity *variable = walk->variable;
    if (!sema_entity_shape(variable, &walk->shape) || sema_element_count(&walk->shape) > ELEMENT_LIMIT)
        return sema_fail(resolver, variable->loc, "'%s' is too large for a constant", variable->name);
    /* What no statement sets is zero in gfortran. */
    FValue *zero = ARENA_NEW(resolver->arena, FValue);
    if (variable->type->base == F_CHARACTER && variable->type->length >= 0)
        zero->characters = arena_alloc(resolver->arena, variable->type->length + 1);
    walk->image = sema_broadcast(resolver->arena, zero, &walk->shape);
    return true;
}

static bool walk_statement(Resolver *resolver, DataWalk *walk, const FStmt *statement) {
    int count = statement->expressions.count;
    while (count > 0 && !names_variable(statement->expressions.items[count - 1], walk->variable->name))
        count--;
    if (count > 0 && !walk->image && !start_image(resolver, walk))
        return false;
    walk->values = statement->values;
    walk->next_value = 0;
    walk->repeats_left = 0;
    for (int i = 0; i < count; i++)
        if (!walk_object(resolver, statement->expressions.items[i], walk))
            return false;
    return true;
}

void sema_apply_data(FEntity *variable) {
    FFault fault = {0};
    Resolver resolver = sema_resolver(variable->scope, &fault);
    resolver.needs_constant = true;
    DataWalk walk = {.variable = variable};
    LIST_FOR (statement, variable->scope->data) {
        if (!walk_statement(&resolver, &walk, statement)) {
            variable->fault = fault.text;
            return;
        }
    }
    if (walk.image)
        variable->initializer = sema_constant_new(resolver.arena, variable->loc, variable->type,
                                                  walk.shape.rank ? walk.image : walk.image->elements.items[0]);
}
