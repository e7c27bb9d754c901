/* Gives each routine directive its function. */
#include "frontend/c/semantics/library.h"
#include "frontend/c/syntax/syntax.h"

static Clause *routine_clause(const Node *routine) {
    return routine->directive->clauses.items[0];
}

void remember_routine(Parser *p, Node *routine) {
    LIST_PUSH(p->arena, p->routines, routine);
    if (!routine_clause(routine)->operands.count)
        LIST_PUSH(p->arena, p->unnamed_routines, routine);
}

static void name_function(Parser *p, Operand *operand, Symbol *function) {
    operand->expression = parser_variable(p, operand->loc, function);
    operand->expression->spelling = function->name;
}

bool attach_unnamed_routines(Parser *p, Symbol *symbol) {
    bool had_any = p->unnamed_routines.count > 0;
    LIST_FOR (routine, p->unnamed_routines) {
        if (!symbol || symbol->kind != SYMBOL_FUNCTION) {
            diag_error(p->diagnostics, routine->loc, "a function must follow a 'routine' directive that names none");
            continue;
        }
        Operand *operand = ARENA_NEW(p->arena, Operand);
        operand->loc = routine->loc;
        name_function(p, operand, symbol);
        LIST_PUSH(p->arena, routine_clause(routine)->operands, operand);
    }
    p->unnamed_routines.count = 0;
    return had_any;
}

static Symbol *find_function(Parser *p, const Operand *operand) {
    Token name = {.name = name_of(p->names, operand->word), .loc = operand->loc};
    Symbol *symbol = map_get(&p->linked, name.name);
    if (!symbol && library_knows(operand->word))
        return declare_implicitly(p, &name);
    return symbol && symbol->kind == SYMBOL_FUNCTION ? symbol : NULL;
}

static void resolve_name(Parser *p, const Clause *clause, Operand *operand) {
    Symbol *function = find_function(p, operand);
    if (function)
        name_function(p, operand, function);
    if (clause->kind == CLAUSE_BIND)
        return;
    if (!function)
        diag_error(p->diagnostics, operand->loc, "'%s' is not declared as a function", operand->word);
    operand->word = NULL;
}

void resolve_routine_names(Parser *p) {
    attach_unnamed_routines(p, NULL);
    LIST_FOR (routine, p->routines) {
        LIST_FOR (clause, routine->directive->clauses)
            if ((clause->kind == CLAUSE_ROUTINE || clause->kind == CLAUSE_BIND) && clause->operands.count &&
                clause->operands.items[0]->word)
                resolve_name(p, clause, clause->operands.items[0]);
        const Clause *own = routine_clause(routine);
        /* Later checks count on every routine directive having its function. */
        if (!own->operands.count || !own->operands.items[0]->expression)
            *routine = *parser_unsupported(p, routine->loc, NULL, "a routine directive with no function");
    }
}
