/* Calls, and the bodies of functions. An inlined body goes on in its caller's block. */
#include "backends/pezy/instrument/model/builder.h"

#include <accc_sim/module.h>
#include <string.h>

static const Symbol *parameter_of(const Function *function, int index) {
    return index < function->definition->kid_count - 1 ? function->definition->kids[index]->symbol : NULL;
}

static Instance *add_instance(Builder *b, const Function *function) {
    Instance *instance = ARENA_NEW(b->arena, Instance);
    *instance = (Instance){function, b->frame ? b->frame->instance : NULL, .number = b->instances->count};
    LIST_PUSH(b->arena, *b->instances, instance);
    return instance;
}

void walk_return(Builder *b, const Node *statement) {
    Frame *frame = b->frame;
    const Node *result = statement->kids[0], *body = function_body(frame->instance->function);
    Point *point = result ? &note_of(b, result)->after : &note_of(b, statement)->before;
    if (result) {
        Value *value = evaluate_as(b, result, frame->instance->function->definition->symbol->type->base);
        b->path.slots.items[frame->result_slot] = value;
        if (!frame->instance->caller)
            value_effect(b, VALUE_EFFECT, VALUES(value), (Cost){0}, point);
    }
    bool goes_on = frame->instance->caller && !frame->returns.count && statement == body->kids[body->kid_count - 1];
    if (!goes_on)
        LIST_PUSH(b->arena, frame->returns, path_leave(b, point));
}

static Value *passed_value(Builder *b, const Symbol *parameter) {
    const Function *function = b->frame->instance->function;
    Value *value = value_input(b);
    value->is_pointer = parameter->type->kind == TYPE_POINTER;
    value->is_origin = value->is_pointer && function->is_kernel && !function->call_count;
    return value;
}

/* Returns its result. A parameter that has no argument is an input. */
static Value *walk_function(Builder *b, Instance *instance, ValueList arguments) {
    Frame frame = {.instance = instance, .result_slot = path_add_slot(b, value_literal(b, NULL, 0))};
    Frame *caller = b->frame;
    b->frame = &frame;
    const Symbol *parameter;
    for (int i = 0; (parameter = parameter_of(instance->function, i)); i++) {
        place_declare(b, parameter, i < arguments.count ? arguments.items[i] : passed_value(b, parameter));
    }
    const Node *body = function_body(instance->function);
    walk_block(b, body);
    if (frame.returns.count || !caller) {
        LIST_PUSH(b->arena, frame.returns, path_leave(b, &note_of(b, body)->after));
        path_join(b, frame.returns, frame.result_slot + 1);
    }
    b->frame = caller;
    b->path.slots.count = frame.result_slot;
    return b->path.slots.items[frame.result_slot];
}

Graph build_graph(const Survey *survey, const InstrumentOptions *options, const Function *function,
                  InstanceList *instances) {
    Builder builder = {survey->arena, survey, options, instances, .graph = {.arena = survey->arena}};
    Builder *b = &builder;
    b->path.block = graph_add_block(&b->graph, NULL, NULL);
    for (int i = 0; i < ALIAS_CLASS_COUNT; i++)
        path_add_slot(b, value_input(b));
    walk_function(b, add_instance(b, function), (ValueList){0});
    return b->graph;
}

static ValueList evaluate_arguments(Builder *b, const Node *call) {
    const TypeList *parameters = &type_decayed(b->arena, call->kids[0]->type)->base->parameters;
    ValueList arguments = {0};
    for (int i = 1; i < call->kid_count; i++) {
        const Node *argument = call->kids[i];
        LIST_PUSH(b->arena, arguments,
                  i <= parameters->count ? evaluate_as(b, argument, parameters->items[i - 1]) : evaluate(b, argument));
    }
    return arguments;
}

static Value *act(Builder *b, ValueList operands, Cost cost, Point *point) {
    Value *effect = value_effect(b, VALUE_EFFECT, operands, cost, point);
    path_store_to(b, ALL_OF_MEMORY, effect);
    return effect;
}

static Value *call_library(Builder *b, const Node *call, ValueList arguments) {
    LibraryCall known = library_describe_call(call);
    if (known.kind == CALL_PASSES && arguments.count)
        return arguments.items[0];
    if (known.kind >= CALL_COPIES)
        return act(b, arguments, known.cost, &note_of(b, call)->before);
    if (strcmp(known.name, "get_maxtid") == 0)
        return graph_integer(&b->graph, ACCC_PEZY_THREADS_PER_PE);
    if (!arguments.count && !known.cost.slots)
        return value_literal(b, call->kids[0]->symbol, 0);
    Key key = {VALUE_COMPUTE, .tag = call->kids[0]->symbol};
    for (int i = 0; i < arguments.count && i < MAX_OPERANDS; i++)
        key.operands[i] = arguments.items[arguments.count - 1 - i];
    return value_compute(b, key, known.cost);
}

Value *evaluate_call(Builder *b, const Node *call) {
    const Function *callee = survey_callee(b->survey, call);
    Value *target = evaluate(b, call->kids[0]);
    ValueList arguments = evaluate_arguments(b, call);
    if (callee && callee->is_inlined) {
        Instance *copy = note_of(b, call)->callee = add_instance(b, callee);
        return walk_function(b, copy, arguments);
    }
    if (!callee && call->kids[0]->kind == NODE_VAR && call->kids[0]->symbol->kind == SYMBOL_FUNCTION)
        return call_library(b, call, arguments);
    LIST_PUSH(b->arena, arguments, target);
    return act(b, arguments, (Cost){.slots = CALL_SLOTS}, &note_of(b, call)->before);
}

/* An atomic operation, or with no operands the site of a barrier. */
Value *evaluate_machine_macro(Builder *b, const Node *macro) {
    NodeList operands = library_macro_operands(b->arena, macro);
    if (!operands.count)
        return value_literal(b, NULL, 0);
    ValueList values = {0};
    LIST_FOR (operand, operands)
        LIST_PUSH(b->arena, values, evaluate(b, operand));
    return act(b, values, (Cost){0}, &note_of(b, operands.items[operands.count - 1])->after);
}
