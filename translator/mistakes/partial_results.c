/* Gangs do not wait for each other, so until a parallel region ends, each has only its own share of a reduction.
 *     parallel { loop gang reduction(+:s) { s += a[i]; }  loop { a[i] /= s; } } */
#include "translator/acc/access.h"
#include "translator/mistakes/certain_uses.h"
#include "translator/mistakes/loop_directives.h"
#include "translator/mistakes/mistakes.h"

static bool is_shared_by_gangs(const Construct *loop) {
    const Directive *directive = loop->directive;
    bool names_lower_level = directive_find(directive, CLAUSE_WORKER) || directive_find(directive, CLAUSE_VECTOR);
    return is_declared_parallel(loop) && loop->compute->directive->kind == DIRECTIVE_PARALLEL &&
           (directive_find(directive, CLAUSE_GANG) || (!names_lower_level && !enclosing_loop(loop)));
}

static bool is_block_with(const Node *node, const void *statement) {
    for (int i = 0; node->kind == NODE_BLOCK && i < node->kid_count; i++)
        if (node->kids[i] == statement)
            return true;
    return false;
}

/* A share that goes to a temporary or to another reduction may yet be added up. */
static bool leaves_gang(const AccUnit *acc, const Construct *compute, const Node *statement) {
    const Node *target = target_of_statement(statement);
    const Symbol *variable = target ? reference_root(target) : NULL;
    return variable && !has_copies(compute, variable) &&
           (selects_element(target) || visible_namings(acc->outline, compute, variable).count);
}

/* Returns whether the statement ends the search. */
static bool check_statement(const AccUnit *acc, const Naming *reduction, const Node *statement) {
    const Construct *compute = reduction->construct->compute;
    Integers integers = integers_in(acc->unit->arena, statement);
    if (change_count(&integers, reduction->variable))
        return true;
    CertainUses uses = find_certain_uses(&integers, statement);
    LIST_FOR (use, uses) {
        if (use.variable != reduction->variable || !leaves_gang(acc, compute, use.statement))
            continue;
        diag_warning(acc->unit->diagnostics, use.place->loc, "each gang has only its own share of '%s' here",
                     symbol_title(use.variable));
        diag_note(acc->unit->diagnostics, reduction->reference->loc,
                  "this reduction is complete when the region ends; end it after the loop, or use 'kernels'");
        return true;
    }
    return false;
}

static void check_reduction(const AccUnit *acc, const Naming *reduction) {
    const Construct *loop = reduction->construct;
    const Node *block = node_search(loop->compute->node, is_block_with, loop->node);
    bool follows = false;
    for (int i = 0; block && i < block->kid_count; i++) {
        if (follows && check_statement(acc, reduction, block->kids[i]))
            return;
        follows |= block->kids[i] == loop->node;
    }
}

void warn_of_partial_results(const AccUnit *acc) {
    LIST_FOR (construct, acc->outline->constructs)
        LIST_FOR (naming, construct->namings)
            if (naming->clause->kind == CLAUSE_REDUCTION && naming->reference->kind == NODE_VAR &&
                type_is_arithmetic(naming->variable->type) && is_shared_by_gangs(construct))
                check_reduction(acc, naming);
}
