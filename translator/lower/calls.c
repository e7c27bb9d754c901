/* Calls. A sequential routine becomes a function. One with parallel loops is inlined, so that all parallelism lies in
 * the kernel's own body, and so is one with a variable-length array, whose size the launcher may then know. */
#include "translator/acc/outline.h"
#include "translator/lower/lowering.h"

#include <string.h>

typedef struct Callee {
    const AccUnit *acc;
    const Symbol *symbol;
    const Routine *routine;
} Callee;

typedef struct BodyFacts {
    bool has_loop_directive, has_variable_array;
    const Symbol *parameter;
    bool takes_parameter_address;
} BodyFacts;

const Node *call_argument(Lowering *l, const Node *call, int index) {
    if (index + 1 >= call->kid_count)
        lower_error(l, call->loc, "too few arguments to '%s'", call->kids[0]->symbol->name);
    return call->kids[index + 1];
}

static bool note_facts(const Node *node, void *state) {
    BodyFacts *facts = state;
    facts->has_loop_directive |= node->kind == NODE_DIRECTIVE && node->directive->kind == DIRECTIVE_LOOP;
    facts->has_variable_array |= node->kind == NODE_DECLARATION && type_is_variable_size(node->symbol->type);
    facts->takes_parameter_address |= node->kind == NODE_ADDRESS && reference_root(node->kids[0]) == facts->parameter;
    return true;
}

static BodyFacts facts_of(const Symbol *function, const Symbol *parameter) {
    BodyFacts facts = {.parameter = parameter};
    node_walk(function->definition, note_facts, &facts);
    return facts;
}

static const Symbol *find_definition(const AccUnit *acc, const char *name, bool may_be_static) {
    LIST_FOR (function, acc->device_functions)
        if (function->definition && strcmp(function->name, name) == 0 &&
            (may_be_static || function->storage == STORAGE_EXTERNAL))
            return function;
    return NULL;
}

/* Looks in the caller's file first. Leaves the callee as it is if no file defines the name. */
static bool resolve_name(Lowering *l, Callee *callee, const char *name) {
    const AccUnit *home = callee->acc;
    const Symbol *found = find_definition(home, name, true);
    const AccUnitList *others = &l->translation->options->others;
    for (int i = 0; !found && i < others->count; i++)
        found = find_definition(home = others->items[i], name, false);
    if (!found)
        return false;
    const Routine *routine = acc_find_routine(home, found);
    *callee = (Callee){home, found, routine ? routine : callee->routine};
    return true;
}

/* The host calls the function itself, unless this file has no body for it. */
static const char *bound_name(Lowering *l, const Routine *routine) {
    const TargetFacts *target = l->translation->target;
    if (!routine || (target->is_the_host && !target->is_checked && routine->symbol->definition))
        return NULL;
    const Clause *bind = find_clause(l, routine->directive, CLAUSE_BIND);
    return bind ? bind->operands.items[0]->word : NULL;
}

/* The result has no definition if none was found. */
static Callee resolve(Lowering *l, const AccUnit *acc, const Symbol *symbol) {
    Callee callee = {acc, symbol, acc_find_routine(acc, symbol)};
    if (!symbol->definition && !bound_name(l, callee.routine))
        resolve_name(l, &callee, symbol->name);
    const char *bound = bound_name(l, callee.routine);
    if (bound && !resolve_name(l, &callee, bound)) {
        Symbol *missing = ARENA_NEW(l->arena, Symbol);
        *missing = (Symbol){.kind = SYMBOL_FUNCTION, .name = bound, .type = symbol->type};
        callee.symbol = missing;
    }
    return callee;
}

const Symbol *called_definition(Lowering *l, const AccUnit **acc, const Node *call) {
    const Node *function = call->kids[0];
    if (function->kind != NODE_VAR || function->symbol->kind != SYMBOL_FUNCTION)
        return NULL;
    Callee callee = resolve(l, *acc, function->symbol);
    *acc = callee.acc;
    return callee.symbol->definition ? callee.symbol : NULL;
}

static unsigned levels_of(Lowering *l, Callee callee) {
    if (!callee.routine)
        return facts_of(callee.symbol, NULL).has_loop_directive ? ALL_LEVELS : 0;
    if (find_clause(l, callee.routine->directive, CLAUSE_GANG))
        return ALL_LEVELS;
    if (find_clause(l, callee.routine->directive, CLAUSE_WORKER))
        return LEVEL_WORKER | LEVEL_VECTOR;
    return find_clause(l, callee.routine->directive, CLAUSE_VECTOR) ? LEVEL_VECTOR : 0;
}

static int parameter_count(const Symbol *function) {
    return function->definition->kid_count - 1;
}

static const Symbol *parameter_at(const Symbol *function, int index) {
    return function->definition->kids[index]->symbol;
}

/* Lowers the body in a frame of its own, with the parameters in `places`. Returns the result, or NULL for none. */
static IrExpr *lower_body(Lowering *l, Frame frame, IrExprList places) {
    Frame *outer = l->frame;
    IrBuilder b = l->b;
    const IrType *result = lower_type(l, frame.function->type->base);
    l->frame = &frame;
    frame.code = frame.function->definition;
    frame.result = result->kind == IR_VOID ? NULL : ir_local(b, "result", result);
    frame.exit_label = frame.abandon_label = ir_new_label(b);
    frame.scope = b.block;
    LIST_FOR (place, places) {
        const Symbol *parameter = parameter_at(frame.function, place_index);
        bind_symbol(l, parameter, place);
        bind_extents(l, parameter->type);
    }
    /* With its label inside, no jump leaves this block, and passes can treat it as a whole. */
    IrBuilder body = ir_open_block(b);
    lower_into(l, body, frame.function->definition->kids[places.count]);
    ir_place_label_if_used(body, frame.exit_label);
    l->frame = outer;
    return frame.result;
}

static IrExpr *lower_inline(Lowering *l, Callee callee, IrExprList arguments, unsigned levels) {
    IrExprList places = {0};
    LIST_FOR (argument, arguments) {
        /* The address of a copy needs no variable, since the routine does nothing but read through it. */
        IrExpr *copy = copy_if_only_read(l, callee.acc, callee.symbol, argument_index, argument);
        LIST_PUSH(l->arena, places,
                  copy ? copy : ir_temporary(l->b, parameter_at(callee.symbol, argument_index)->name, argument));
    }
    Frame frame = {.caller = l->frame, .acc = callee.acc, .function = callee.symbol, .allowed_levels = levels};
    return lower_body(l, frame, places);
}

static IrFunction *new_function(Lowering *l, const Symbol *symbol) {
    IrFunction *function = ARENA_NEW(l->arena, IrFunction);
    *function = (IrFunction){.name = symbol->name, .id = ++l->b.module->last_id, .loc = symbol->loc};
    function->title = symbol_title(symbol);
    function->result = lower_type(l, symbol->type->base);
    function->result_space = SPACE_GLOBAL;
    LIST_PUSH(l->arena, l->b.module->routines, function);
    return function;
}

static IrExpr *add_parameter(Lowering *l, IrFunction *function, const char *name, const IrType *type) {
    IrVar *parameter = ir_new_variable(l->b, name, type, SOURCE_ASSIGNED);
    LIST_PUSH(l->arena, function->parameters, parameter);
    return ir_variable(l->b, parameter);
}

static IrFunction *lower_routine(Lowering *l, Callee callee) {
    IrFunction *function = map_get(&l->routines, callee.symbol);
    if (function)
        return function;
    IrBuilder outer = l->b;
    l->b = ir_detached(outer);
    l->b.loc = callee.symbol->definition->loc;
    function = new_function(l, callee.symbol);
    function->body = l->b.block;
    map_put(l->arena, &l->routines, callee.symbol, function);
    IrExprList places = {0};
    for (int i = 0; i < parameter_count(callee.symbol); i++) {
        const Symbol *symbol = parameter_at(callee.symbol, i);
        IrExpr *place = add_parameter(l, function, symbol->name, lower_type(l, symbol->type));
        /* Only a variable that a block declares can be moved to another memory. */
        if (!ir_is_scalar(place->type) || facts_of(callee.symbol, symbol).takes_parameter_address)
            place = ir_temporary(l->b, symbol->name, place);
        LIST_PUSH(l->arena, places, place);
    }
    IrExpr *result = lower_body(l, (Frame){.acc = callee.acc, .function = callee.symbol}, places);
    if (result)
        ir_emit(l->b, IR_RETURN)->value = result;
    l->b = outer;
    return function;
}

static IrExpr *emit_call(Lowering *l, IrFunction *function, IrExprList arguments) {
    IrStmt *call = ir_emit(l->b, IR_CALL);
    call->callee = function;
    call->arguments = arguments;
    call->target = function->result->kind == IR_VOID ? NULL : ir_local(l->b, "result", function->result);
    return call->target;
}

static const Type *passed_type(Lowering *l, const Type *function, int index, const Node *argument) {
    if (function->has_prototype && index < function->parameters.count)
        return function->parameters.items[index];
    const Type *type = type_decayed(l->arena, argument->type);
    if (type->kind == TYPE_FLOAT && type->basic == BASIC_FLOAT)
        return type_basic(BASIC_DOUBLE);
    return type_is_integer(type) ? type_promoted(l->arena, type) : type;
}

/* A function that accc has no body for. Only code that runs on the host can call it. */
static IrExpr *call_host_function(Lowering *l, const Node *call, Callee callee) {
    const Symbol *symbol = callee.symbol;
    bool is_import = callee.routine && !symbol->is_builtin;
    /* Device code passes Fortran's arguments in its own way, so it cannot call what gfortran compiled. */
    bool is_callable = l->translation->target->is_the_host && !symbol->spelling;
    if (!is_callable && !(is_import && l->trusts_imports))
        lower_obstacle(l, call->loc,
                       is_import            ? "no file of the program defines '%s' as a routine"
                       : symbol->is_builtin ? "the device has no function '%s'"
                                            : "'%s' is defined in another file and has no routine directive",
                       symbol_title(symbol));
    if (strncmp(symbol->name, "__builtin_", strlen("__builtin_")) == 0)
        lower_error(l, call->loc, "device code cannot call '%s'", symbol->name);
    IrFunction *function = new_function(l, symbol);
    function->name = symbol->assembler_name ? symbol->assembler_name : symbol->name;
    function->fixed_parameters = symbol->type->is_variadic ? symbol->type->parameters.count : 0;
    function->has_effects = function->has_ordered_effects = true;
    IrExprList arguments = {0};
    for (int i = 0; i + 1 < call->kid_count; i++) {
        const Node *argument = call_argument(l, call, i);
        const IrType *type = lower_type(l, passed_type(l, symbol->type, i, argument));
        add_parameter(l, function, "argument", type);
        IrExpr *value = lower_value_as(l, argument, type);
        LIST_PUSH(l->arena, arguments, !is_callable && l->trusts_imports ? as_if_only_read(l, value) : value);
    }
    return emit_call(l, function, arguments);
}

static bool is_being_lowered(const Frame *frame, const Symbol *function) {
    return frame && (frame->function == function || is_being_lowered(frame->caller, function));
}

static IrExpr *call_defined_function(Lowering *l, const Node *call, Callee callee) {
    const Symbol *symbol = callee.symbol;
    if (symbol->type->is_variadic)
        lower_error(l, call->loc, "device code cannot call '%s', which takes a variable number of arguments",
                    symbol->name);
    if (call->kid_count - 1 > parameter_count(symbol))
        lower_error(l, call->loc, "too many arguments to '%s'", symbol_title(symbol));
    IrExprList arguments = {0};
    for (int i = 0; i < parameter_count(symbol); i++)
        LIST_PUSH(l->arena, arguments,
                  lower_value_as(l, call_argument(l, call, i), lower_type(l, parameter_at(symbol, i)->type)));
    unsigned levels = levels_of(l, callee) & l->frame->allowed_levels;
    if (!is_being_lowered(l->frame, symbol) && (levels || facts_of(symbol, NULL).has_variable_array))
        return lower_inline(l, callee, arguments, levels);
    if (callee.routine && (levels & LEVEL_GANG))
        lower_error(l, call->loc, "the gang routine '%s' cannot call itself", symbol->name);
    LIST_FOR (argument, arguments) {
        IrExpr *copy = copy_if_only_read(l, callee.acc, symbol, argument_index, argument);
        arguments.items[argument_index] = copy ? copy : argument;
    }
    return emit_call(l, lower_routine(l, callee), arguments);
}

static bool lower_known_call(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    if (strncmp(name, "__builtin_", strlen("__builtin_")) == 0)
        name += strlen("__builtin_");
    return lower_math_call(l, call, name, result) || lower_complex_call(l, call, name, result) ||
           lower_library_call(l, call, name, result) || lower_message_call(l, call, name, result);
}

IrExpr *lower_call(Lowering *l, const Node *call) {
    const Node *function = call->kids[0];
    if (function->kind == NODE_OPAQUE)
        lower_error(l, function->loc, "%s", function->text);
    if (function->kind != NODE_VAR || function->symbol->kind != SYMBOL_FUNCTION)
        lower_error(l, call->loc, "device code cannot call through a function pointer");
    Callee callee = resolve(l, l->frame->acc, function->symbol);
    IrExpr *result = NULL;
    if ((callee.symbol->is_builtin || !callee.symbol->definition) &&
        lower_known_call(l, call, callee.symbol->name, &result))
        return result;
    return callee.symbol->definition ? call_defined_function(l, call, callee) : call_host_function(l, call, callee);
}

void lower_for_checking(Lowering *l, const AccUnit *acc, const Routine *routine) {
    Callee callee = resolve(l, acc, routine->symbol);
    if (callee.acc == acc && callee.symbol->definition && !callee.symbol->is_builtin)
        lower_routine(l, callee);
}
