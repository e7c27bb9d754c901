/* The declare directive. */
#include "translator/acc/checks/checks.h"
#include "translator/acc/range.h"

#include <string.h>

static bool needs_function(ClauseKind kind) {
    return kind == CLAUSE_COPY || kind == CLAUSE_COPYOUT || kind == CLAUSE_PRESENT;
}

/* A header and the file that defines a variable often both declare it, so at file scope only a clash is refused. */
static bool may_repeat(const Naming *earlier, const Naming *naming) {
    if (!earlier->construct->function)
        return naming->construct->function ||
               (earlier->clause->kind == CLAUSE_DEVICEPTR) == (naming->clause->kind == CLAUSE_DEVICEPTR);
    return strcmp(earlier->reference->spelling, naming->reference->spelling) != 0;
}

static void check_repeat(const AccUnit *acc, const Naming *naming) {
    NamingList visible = visible_namings(acc->outline, naming->construct, naming->variable);
    bool is_past = false;
    LIST_FOR (other, visible) {
        is_past |= other == naming;
        bool is_earlier = other->construct != naming->construct || !is_past;
        if (!is_earlier || other->construct->directive->kind != DIRECTIVE_DECLARE || may_repeat(other, naming))
            continue;
        diag_error(acc->unit->diagnostics, naming->reference->loc, "'%s' is already in a 'declare' directive",
                   symbol_title(naming->variable));
        diag_note(acc->unit->diagnostics, other->reference->loc, "it is in '%s' here",
                  clause_name(other->clause->kind));
        return;
    }
}

static void check_declared(const AccUnit *acc, const Naming *naming) {
    Diagnostics *diagnostics = acc->unit->diagnostics;
    const Node *reference = naming->reference, *function = naming->construct->function;
    const Symbol *variable = naming->variable;
    ClauseKind kind = naming->clause->kind;
    if (range_of_naming(acc->outline, naming).holder->kind != NODE_VAR)
        diag_error(diagnostics, reference->loc, "'%s' in 'declare' must be a whole variable or a section of one",
                   reference->spelling);
    else if (kind == CLAUSE_LINK && !variable->is_file_scope)
        diag_error(diagnostics, reference->loc, "'%s' in 'link' must be a file-scope variable", symbol_title(variable));
    else if (variable->is_thread_local && !function)
        diag_error(diagnostics, reference->loc, "the thread-local '%s' cannot have one device copy for the program",
                   symbol_title(variable));
    else if (function && acc_find_routine(acc, function->symbol) && !variable->is_file_scope &&
             kind != CLAUSE_PRESENT && kind != CLAUSE_DEVICEPTR)
        diag_warning(diagnostics, reference->loc, "'%s' has no effect in a routine, whose variables are on the device",
                     clause_name(kind));
    else
        check_repeat(acc, naming);
}

void check_declare(const AccUnit *acc, const Construct *construct) {
    if (construct->directive->kind != DIRECTIVE_DECLARE)
        return;
    LIST_FOR (clause, construct->directive->clauses)
        if (!construct->function && needs_function(clause->kind))
            diag_error(acc->unit->diagnostics, clause->loc,
                       "'declare %s' is allowed only in a function; at file scope use 'create' or 'copyin'",
                       clause_name(clause->kind));
    LIST_FOR (naming, construct->namings)
        if (naming->variable && naming->variable->kind == SYMBOL_VARIABLE)
            check_declared(acc, naming);
}
