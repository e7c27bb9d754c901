#include "backends/pezy/instrument/survey.h"

#include "backends/pezy/instrument/library.h"

#include <string.h>

enum {
    LARGEST_IN_REGISTERS = 256, /* Bytes. */
    LARGEST_COPIED_INLINE = 500 /* Nodes of a function that has several calls. */
};

typedef struct Walk {
    Survey *survey;
    Function *function; /* NULL in the initialiser of a variable at file scope. */
    Map *seen_labels;
} Walk;

static bool visit(const Node *node, void *state);

static bool is_automatic(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE &&
           (symbol->storage == STORAGE_AUTOMATIC || symbol->storage == STORAGE_PARAMETER);
}

/* Both may be unknown. */
static int64_t round_up(int64_t size, int64_t unit) {
    return size < 0 ? 0 : unit < 1 ? size : (size + unit - 1) / unit * unit;
}

static void refuse(Survey *survey, Location loc, const char *reason) {
    if (!survey->obstacle.reason)
        survey->obstacle = (Obstacle){reason, loc};
}

bool place_is_bit_field(const Node *place) {
    return place->kind == NODE_MEMBER && place->member->bit_width;
}

bool place_is_part(const Node *node) {
    return node->kind == NODE_MEMBER || node->kind == NODE_REAL_PART || node->kind == NODE_IMAGINARY_PART ||
           (node->kind == NODE_SUBSCRIPT && node->kids[0]->type->kind == TYPE_ARRAY);
}

static const Node *whole_of(const Node *place) {
    while (place_is_part(place))
        place = place->kids[0];
    return place;
}

/* An instrumented expression is a block, which an object without a name would not outlive. */
static void take_address(Survey *survey, const Node *place) {
    const Node *whole = whole_of(place);
    if (whole->kind == NODE_VAR)
        map_put(survey->arena, &survey->in_memory, whole->symbol, whole->symbol);
    else if (whole->kind != NODE_DEREFERENCE && whole->kind != NODE_SUBSCRIPT && whole->kind != NODE_STRING)
        refuse(survey, whole->loc, "this takes the address of a compound literal or of a temporary");
}

static Function *reach_function(Survey *survey, const Symbol *symbol) {
    Function *function = map_get(&survey->function_of_symbol, symbol);
    if (function) {
        function->is_recursive |= function->is_under_survey;
        return function;
    }
    function = ARENA_NEW(survey->arena, Function);
    *function = (Function){.definition = symbol->definition, .is_under_survey = true};
    map_put(survey->arena, &survey->function_of_symbol, symbol, function);
    node_walk(symbol->definition, visit, &(Walk){survey, function, &(Map){0}});
    function->is_under_survey = false;
    LIST_PUSH(survey->arena, survey->functions, function);
    return function;
}

static void reach_variable(Survey *survey, Symbol *variable) {
    if (!variable->is_defined || map_get(&survey->offset_of_variable, variable))
        return;
    int64_t *offset = ARENA_NEW(survey->arena, int64_t);
    *offset = round_up(survey->variable_bytes, type_alignment(variable->type));
    survey->variable_bytes = *offset + round_up(type_size(variable->type), WORD_SIZE);
    map_put(survey->arena, &survey->offset_of_variable, variable, offset);
    LIST_PUSH(survey->arena, survey->variables, variable);
    if (variable->definition)
        node_walk(variable->definition->kids[0], visit, &(Walk){.survey = survey});
}

static void visit_name(Survey *survey, Symbol *symbol) {
    if (library_is_users_function(symbol))
        reach_function(survey, symbol)->is_called = true;
    else if (symbol->kind == SYMBOL_VARIABLE && symbol->is_file_scope)
        reach_variable(survey, symbol);
}

static void visit_call(Walk *walk, const Node *call) {
    const Node *name = call->kids[0];
    if (walk->function && name->kind == NODE_VAR && library_is_users_function(name->symbol)) {
        Function *callee = reach_function(walk->survey, name->symbol);
        callee->call_count++;
        LIST_PUSH(walk->survey->arena, walk->function->callees, callee);
    } else {
        node_walk(name, visit, walk);
    }
    for (int i = 1; i < call->kid_count; i++)
        node_walk(call->kids[i], visit, walk);
}

/* An array that is only ever subscripted by constants needs no address. */
static void visit_part(Walk *walk, const Node *place) {
    const Node *part = place;
    int64_t index;
    for (; place_is_part(part); part = part->kids[0]) {
        if (part->kind != NODE_SUBSCRIPT || node_constant_integer(part->kids[1], &index))
            continue;
        if (walk->function)
            take_address(walk->survey, place);
        node_walk(part->kids[1], visit, walk);
    }
    if (part->kind == NODE_VAR)
        visit_name(walk->survey, part->symbol);
    else
        node_walk(part, visit, walk);
}

static bool visit_in_function(Walk *walk, const Node *node) {
    Survey *survey = walk->survey;
    walk->function->size++;
    if (node->kind == NODE_ADDRESS)
        take_address(survey, node->kids[0]);
    else if (node->type && node->type->kind == TYPE_ARRAY && node->kind != NODE_INITIALIZER_LIST)
        take_address(survey, node);
    if (node->kind == NODE_LABEL)
        map_put(survey->arena, walk->seen_labels, node->symbol, node->symbol);
    if (node->kind == NODE_GOTO && map_get(walk->seen_labels, node->symbol))
        map_put(survey->arena, &survey->backward_labels, node->symbol, node->symbol);
    if (node->kind != NODE_DECLARATION || node->symbol->kind != SYMBOL_VARIABLE ||
        node->symbol->storage != STORAGE_STATIC)
        return true;
    walk->function->has_statics = true;
    reach_variable(survey, node->symbol);
    return false;
}

static bool visit(const Node *node, void *state) {
    Walk *walk = state;
    if (node->kind == NODE_OPAQUE)
        refuse(walk->survey, node->loc, node->text);
    if (node->kind == NODE_DIRECTIVE)
        refuse(walk->survey, node->loc, "a directive means nothing in PZCL");
    if (library_is_machine_macro(node)) {
        LIST_FOR (operand, library_macro_operands(walk->survey->arena, node))
            node_walk(operand, visit, walk);
        return false;
    }
    if (walk->function && !visit_in_function(walk, node))
        return false;
    if (node->kind == NODE_CALL)
        visit_call(walk, node);
    else if (node->kind == NODE_VAR || place_is_part(node))
        visit_part(walk, node);
    else
        return true;
    return false;
}

static bool add_stores(const Node *node, void *state) {
    Walk *walk = state;
    walk->function->stores |= survey_stores(walk->survey, node);
    return true;
}

/* Its callees are settled, but for recursive ones. A copy of a function would have static variables of its own. */
static void settle_function(Survey *survey, Function *function) {
    LIST_FOR (callee, function->callees)
        function->size += callee->is_inlined ? callee->size : 0;
    const Type *type = function->definition->symbol->type;
    function->is_inlined = !function->is_recursive && !function->has_statics && !type->is_variadic &&
                           (function->call_count == 1 || function->size <= LARGEST_COPIED_INLINE);
    function->is_called |= function->call_count && !function->is_inlined;
    node_walk(function->definition, add_stores, &(Walk){.survey = survey, .function = function});
}

static const Symbol *find_function(const Unit *unit, const char *name) {
    LIST_FOR (node, unit->declarations)
        if (node->kind == NODE_FUNCTION && strcmp(node->symbol->name, name) == 0)
            return node->symbol;
    return NULL;
}

Survey survey_unit(const Unit *unit, const InstrumentOptions *options) {
    Survey survey = {.arena = unit->arena};
    LIST_FOR (node, unit->declarations)
        if (node->kind == NODE_OPAQUE)
            refuse(&survey, node->loc, node->text);
    LIST_FOR (name, options->kernels) {
        const Symbol *symbol = find_function(unit, name);
        if (!symbol) {
            refuse(&survey, (Location){0}, arena_format(unit->arena, "the kernel '%s' was not understood", name));
            continue;
        }
        Function *kernel = reach_function(&survey, symbol);
        kernel->is_kernel = kernel->is_called = true;
    }
    LIST_FOR (function, survey.functions)
        settle_function(&survey, function);
    return survey;
}

const Node *function_body(const Function *function) {
    return function->definition->kids[function->definition->kid_count - 1];
}

Function *survey_function(const Survey *survey, const Symbol *symbol) {
    return map_get(&survey->function_of_symbol, symbol);
}

Function *survey_callee(const Survey *survey, const Node *call) {
    return call->kids[0]->kind == NODE_VAR ? survey_function(survey, call->kids[0]->symbol) : NULL;
}

bool survey_is_in_registers(const Survey *survey, const Symbol *variable) {
    int64_t size = type_size(variable->type);
    bool fits = size >= 0 && size <= LARGEST_IN_REGISTERS && !(variable->type->qualifiers & QUALIFIER_VOLATILE);
    return is_automatic(variable) && (variable->is_register || (fits && !map_get(&survey->in_memory, variable)));
}

const Symbol *survey_register(const Survey *survey, const Node *place) {
    const Node *whole = whole_of(place);
    return whole->kind == NODE_VAR && survey_is_in_registers(survey, whole->symbol) ? whole->symbol : NULL;
}

bool survey_is_backward_label(const Survey *survey, const Symbol *label) {
    return map_get(&survey->backward_labels, label) != NULL;
}

AliasSet survey_stores(const Survey *survey, const Node *node) {
    if (node_stores(node->kind))
        return survey_register(survey, node->kids[0]) ? 0 : classes_stored_by(node->kids[0]->type);
    if (node->kind == NODE_DECLARATION)
        return node->kids[0] && is_automatic(node->symbol) && !survey_is_in_registers(survey, node->symbol)
                   ? classes_stored_by(node->symbol->type)
                   : 0;
    if (node->kind != NODE_CALL)
        return 0;
    const Function *callee = survey_callee(survey, node);
    if (callee)
        return callee->is_inlined ? callee->stores : ALL_OF_MEMORY;
    return library_describe_call(node).kind >= CALL_COPIES ? ALL_OF_MEMORY : 0;
}

static int64_t stack_taken_by(const Survey *survey, const Node *node) {
    if (!node || library_is_machine_macro(node))
        return 0;
    int64_t own = 0, deepest = 0;
    for (int i = 0; i < node->kid_count; i++) {
        const Node *kid = node->kids[i];
        int64_t inner = stack_taken_by(survey, kid);
        deepest = inner > deepest ? inner : deepest;
        if (kid && kid->kind == NODE_DECLARATION && is_automatic(kid->symbol) &&
            !survey_is_in_registers(survey, kid->symbol))
            own += round_up(type_size(kid->symbol->type), WORD_SIZE);
    }
    return own + deepest;
}

int64_t survey_frame_size(const Survey *survey, const Function *function) {
    return stack_taken_by(survey, function->definition);
}

AliasClass alias_class_of(const Type *type) {
    int64_t size = type_size(type);
    switch (type->kind) {
    case TYPE_INTEGER:
        return size == 1 ? ALIAS_ANY : size == 2 ? ALIAS_SHORT : size == 4 ? ALIAS_INT : ALIAS_LONG;
    case TYPE_FLOAT:
        return size == 4 ? ALIAS_FLOAT : ALIAS_DOUBLE;
    case TYPE_COMPLEX:
        return alias_class_of(type->base);
    case TYPE_POINTER:
        return ALIAS_POINTER;
    default:
        return ALIAS_ANY;
    }
}

AliasSet classes_stored_by(const Type *type) {
    AliasClass own = alias_class_of(type);
    return own == ALIAS_ANY ? ALL_OF_MEMORY : 1U << own | 1U << ALIAS_ANY;
}
