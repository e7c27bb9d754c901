/* Finds which memory each pointer points into, for targets whose pointer types must say so.
 *
 * Pointers that are assigned, passed or compared to each other form a class. If a class points into two memories, the
 * variables that it points to move to scratch memory, which makes it global. The same happens to a class that is stored
 * in memory, turned into an integer or given to an atomic, since those are always global. So every program has an
 * answer. With generic pointers, only atomics make such a demand. */
#include "translator/ir/walk.h"
#include "translator/kernel/passes.h"

typedef struct PointerClass {
    struct PointerClass *parent;
    unsigned spaces;
    bool is_atomic;
} PointerClass;

typedef struct Inference {
    Arena *arena;
    Map values;    /* Pointer variables and functions, to the class of what they hold or return. */
    Map addresses; /* Variables, to the class of their address. */
    const IrFunction *function;
} Inference;

static PointerClass *representative(PointerClass *class) {
    for (; class->parent; class = class->parent)
        if (class->parent->parent)
            class->parent = class->parent->parent;
    return class;
}

static PointerClass *new_class(const Inference *inference, unsigned spaces) {
    PointerClass *class = ARENA_NEW(inference->arena, PointerClass);
    class->spaces = spaces;
    return class;
}

static PointerClass *class_in(Inference *inference, Map *map, const void *key, unsigned spaces) {
    PointerClass *class = map_get(map, key);
    if (!class) {
        class = new_class(inference, spaces);
        map_put(inference->arena, map, key, class);
    }
    return representative(class);
}

/* Either may be NULL, for a value that is no pointer or a null one. */
static PointerClass *join(PointerClass *a, PointerClass *b) {
    if (!a || !b)
        return a ? a : b;
    a = representative(a);
    b = representative(b);
    if (a != b) {
        b->parent = a;
        a->spaces |= b->spaces;
        a->is_atomic |= b->is_atomic;
    }
    return a;
}

static PointerClass *global_class(const Inference *inference) {
    return new_class(inference, 1U << SPACE_GLOBAL);
}

static PointerClass *class_of_variable(Inference *inference, const IrVar *variable) {
    bool is_global = variable->source != SOURCE_ASSIGNED || variable->is_shared;
    return class_in(inference, &inference->values, variable, is_global ? 1U << SPACE_GLOBAL : 0);
}

static PointerClass *class_of(Inference *inference, const IrExpr *expression);

static PointerClass *class_of_address(Inference *inference, const IrExpr *place) {
    if (place->kind == IR_DEREFERENCE)
        return class_of(inference, place->operands[0]);
    if (place->kind == IR_ELEMENT)
        class_of(inference, place->operands[1]);
    if (place->kind != IR_VARIABLE)
        return class_of_address(inference, place->operands[0]);
    const IrVar *variable = place->variable;
    /* What can be reached through a pointer counts as stored in memory. */
    if (variable->type->kind == IR_POINTER)
        join(class_of_variable(inference, variable), global_class(inference));
    return class_in(inference, &inference->addresses, variable,
                    1U << (variable->home ? SPACE_GLOBAL : variable->space));
}

static PointerClass *class_of(Inference *inference, const IrExpr *expression) {
    bool is_pointer = expression->type->kind == IR_POINTER;
    if (expression->kind == IR_ADDRESS)
        return class_of_address(inference, expression->operands[0]);
    if (expression->kind == IR_VARIABLE)
        return is_pointer ? class_of_variable(inference, expression->variable) : NULL;
    PointerClass *operands = NULL;
    for (int i = 0; i < expression->operand_count; i++)
        operands = join(operands, class_of(inference, expression->operands[i]));
    if (ir_is_place(expression))
        return is_pointer ? global_class(inference) : NULL;
    if (expression->kind == IR_CONVERT && is_pointer != (expression->operands[0]->type->kind == IR_POINTER))
        operands = join(operands, global_class(inference));
    return is_pointer ? operands : NULL;
}

static void examine_call(Inference *inference, const IrStmt *call) {
    LIST_FOR (argument, call->arguments) {
        PointerClass *class = class_of(inference, argument);
        if (class && call->callee)
            join(class, class_of_variable(inference, call->callee->parameters.items[argument_index]));
        else if (class)
            join(class, global_class(inference))->is_atomic = true;
    }
    PointerClass *target = call->target ? class_of(inference, call->target) : NULL;
    if (target && call->callee)
        join(target, class_in(inference, &inference->values, call->callee, 0));
}

static void examine_operand(IrExpr **slot, IrAccess access, void *inference) {
    (void)access;
    class_of(inference, *slot);
}

static void examine(IrStmt *statement, void *state) {
    Inference *inference = state;
    if (statement->kind == IR_CALL)
        examine_call(inference, statement);
    else if (statement->kind == IR_ASSIGN)
        join(class_of(inference, statement->target), class_of(inference, statement->value));
    else if (statement->kind == IR_RETURN && statement->value)
        join(class_of(inference, statement->value), class_in(inference, &inference->values, inference->function, 0));
    else
        ir_visit_operands(statement, examine_operand, inference);
}

static IrSpace space_of(const Map *map, const void *key) {
    PointerClass *class = map_get(map, key);
    unsigned spaces = class ? representative(class)->spaces : 0;
    return spaces == 1U << SPACE_PRIVATE ? SPACE_PRIVATE : spaces == 1U << SPACE_LOCAL ? SPACE_LOCAL : SPACE_GLOBAL;
}

static void apply(const Translation *translation, const Inference *inference, IrFunction *function) {
    const TargetFacts *target = translation->target;
    function->result_space = space_of(&inference->values, function);
    LIST_FOR (parameter, function->parameters)
        parameter->pointee_space = space_of(&inference->values, parameter);
    IrVarList variables = ir_declared_variables(translation->arena, function->body);
    LIST_FOR (variable, variables) {
        variable->pointee_space = space_of(&inference->values, variable);
        PointerClass *address = map_get(&inference->addresses, variable);
        if (!address || function->is_recursive)
            continue;
        if (!target->has_generic_pointers)
            variable->space = space_of(&inference->addresses, variable);
        else if (representative(address)->is_atomic && !target->is_the_host &&
                 (variable->space == SPACE_PRIVATE || target->local_memory_start))
            variable->space = SPACE_GLOBAL;
    }
}

void infer_address_spaces(Translation *translation) {
    Inference inference = {.arena = translation->arena};
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions) {
        inference.function = function;
        ir_walk(function->body, examine, &inference);
    }
    LIST_FOR (function, functions)
        apply(translation, &inference, function);
}
