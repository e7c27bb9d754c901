#include "translator/acc/reach.h"

#include "translator/acc/outline.h"

#include <string.h>

typedef struct Reach {
    AccUnit *acc;
    Map listed_imports;
} Reach;

Symbol *routine_function(const Directive *directive) {
    const Operand *operand = clause_operand(directive_find(directive, CLAUSE_ROUTINE), OPERAND_PLAIN);
    return operand && operand->expression ? operand->expression->symbol : NULL;
}

static bool has_bind(const Directive *directive) {
    LIST_FOR (clause, directive->clauses)
        if (clause->kind == CLAUSE_BIND)
            return true;
    return false;
}

bool routine_is_bound(const Routine *routine) {
    return has_bind(routine->directive->directive);
}

Symbol *bind_target(const AccUnit *acc, const Operand *operand) {
    return operand->expression ? operand->expression->symbol : map_get_name(&acc->function_of_name, operand->word);
}

/* Of several directives for one function, the one that counts is the first, or else the first with a bind clause. */
static void add_routine(AccUnit *acc, Symbol *function, const Node *directive) {
    Arena *arena = acc->unit->arena;
    Routine *routine = map_get(&acc->routine_of_symbol, function);
    if (!routine) {
        routine = ARENA_NEW(arena, Routine);
        *routine = (Routine){.symbol = function, .directive = directive};
        LIST_PUSH(arena, acc->routines, routine);
        map_put(arena, &acc->routine_of_symbol, function, routine);
    } else if (has_bind(directive->directive) && !routine_is_bound(routine)) {
        routine->directive = directive;
    }
    routine->is_nohost |= directive_find(directive->directive, CLAUSE_NOHOST) != NULL;
}

static void index_functions(AccUnit *acc) {
    LIST_FOR (declaration, acc->unit->declarations)
        if (declaration->kind == NODE_FUNCTION)
            map_put_name(acc->unit->arena, &acc->function_of_name, declaration->symbol->name, declaration->symbol);
    LIST_FOR (construct, acc->outline->constructs) {
        Symbol *function = routine_function(construct->directive);
        if (function)
            add_routine(acc, function, construct->node);
    }
}

/* The inline bodies that the C library gives some of its functions only call its internals. */
static bool has_own_body(const Symbol *function) {
    return function->definition && (!function->is_builtin || function->storage == STORAGE_STATIC);
}

static bool is_library_function(const Symbol *function) {
    return function->is_builtin || strncmp(function->name, "acc_", 4) == 0;
}

static void add_import(Reach *reach, const char *name) {
    Arena *arena = reach->acc->unit->arena;
    if (map_get_name(&reach->listed_imports, name))
        return;
    map_put_name(arena, &reach->listed_imports, name, (void *)name);
    LIST_PUSH(arena, reach->acc->imports, name);
}

static void reach_function(Reach *reach, Symbol *function, bool may_be_imported) {
    AccUnit *acc = reach->acc;
    if (!has_own_body(function)) {
        if (may_be_imported && !is_library_function(function))
            add_import(reach, function->name);
    } else if (!acc_is_device_function(acc, function)) {
        map_put(acc->unit->arena, &acc->device_function_set, function, function);
        LIST_PUSH(acc->unit->arena, acc->device_functions, function);
    }
}

static void reach_bind_targets(Reach *reach, const Routine *routine) {
    LIST_FOR (clause, routine->directive->directive->clauses) {
        if (clause->kind != CLAUSE_BIND)
            continue;
        const Operand *operand = clause->operands.items[0];
        Symbol *target = bind_target(reach->acc, operand);
        if (target)
            reach_function(reach, target, true);
        else
            add_import(reach, operand->word);
    }
}

/* A function that every device replaces need not be a routine anywhere. */
static void reach_callee(Reach *reach, Symbol *function) {
    const Routine *routine = acc_find_routine(reach->acc, function);
    reach_function(reach, function, routine && !directive_find(routine->directive->directive, CLAUSE_BIND));
    if (routine)
        reach_bind_targets(reach, routine);
}

static void add_global(Reach *reach, Symbol *variable) {
    if (map_get(&reach->acc->global_set, variable))
        return;
    map_put(reach->acc->unit->arena, &reach->acc->global_set, variable, variable);
    LIST_PUSH(reach->acc->unit->arena, reach->acc->globals, variable);
}

static bool visit_function(const Node *node, void *state) {
    if (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION)
        reach_callee(state, node->symbol);
    else if (node->kind == NODE_VAR && node->symbol->is_file_scope)
        add_global(state, node->symbol);
    return !node->directive || node->directive->kind != DIRECTIVE_ROUTINE;
}

static void follow_calls(Reach *reach, int first) {
    const SymbolList *functions = &reach->acc->device_functions;
    for (int i = first; i < functions->count; i++)
        node_walk(functions->items[i]->definition, visit_function, reach);
}

static void list_exports(AccUnit *acc) {
    LIST_FOR (routine, acc->routines)
        if (has_own_body(routine->symbol) && routine->symbol->storage == STORAGE_EXTERNAL)
            LIST_PUSH(acc->unit->arena, acc->exports, routine->symbol->name);
}

void find_device_code(AccUnit *acc) {
    Reach reach = {.acc = acc};
    index_functions(acc);
    LIST_FOR (call, acc->outline->calls)
        if (call->construct && call->construct->compute)
            reach_callee(&reach, call->callee->symbol);
    follow_calls(&reach, 0);
    acc->regions_need_import = acc->imports.count > 0;

    int reached_from_regions = acc->device_functions.count;
    LIST_FOR (routine, acc->routines)
        if (has_own_body(routine->symbol))
            reach_callee(&reach, routine->symbol);
    follow_calls(&reach, reached_from_regions);
    list_exports(acc);
}
