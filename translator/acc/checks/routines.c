/* The routine directive, but for what its level allows (levels.c). */
#include "translator/acc/access.h"
#include "translator/acc/checks/checks.h"
#include "translator/acc/levels.h"
#include "translator/acc/reach.h"

#include <string.h>

static const char *bound_name(const Construct *construct, const char *device_type) {
    const Operand *target = clause_operand(clause_for_device(construct, CLAUSE_BIND, device_type), OPERAND_PLAIN);
    return target ? target->word : NULL;
}

static bool agree(const Construct *a, const Construct *b, const char *device_type) {
    const char *first = bound_name(a, device_type), *second = bound_name(b, device_type);
    return written_levels(a, device_type).highest == written_levels(b, device_type).highest &&
           (!first || !second || strcmp(first, second) == 0);
}

static void check_agreement(const AccUnit *acc, const Construct *construct, const Routine *routine) {
    const Construct *other = construct_of(acc->outline, routine->directive);
    LIST_FOR (device_type, acc->outline->device_types) {
        if (agree(construct, other, device_type))
            continue;
        diag_error(acc->unit->diagnostics, construct->node->loc,
                   "the 'routine' directives for '%s' differ in their level or their 'bind'",
                   symbol_title(routine->symbol));
        diag_note(acc->unit->diagnostics, other->node->loc, "the other directive is here");
    }
}

static void check_bind(const AccUnit *acc, const Routine *routine, const Operand *operand) {
    const Symbol *target = bind_target(acc, operand);
    if (!target || target == routine->symbol)
        return;
    const Routine *bound = acc_find_routine(acc, target);
    if (bound && routine_is_bound(bound))
        diag_error(acc->unit->diagnostics, operand->loc, "cannot bind to '%s', which has a 'bind' clause itself",
                   symbol_title(target));
}

static bool declares_changeable_static(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_DECLARATION && node->symbol->kind == SYMBOL_VARIABLE &&
           node->symbol->storage == STORAGE_STATIC && !node->symbol->is_file_scope &&
           !type_is_const(node->symbol->type);
}

static void check_statics(Diagnostics *diagnostics, const Routine *routine) {
    const Node *declaration = node_search(routine->symbol->definition, declares_changeable_static, NULL);
    if (declaration && !routine_is_bound(routine))
        diag_error(diagnostics, declaration->symbol->loc, "the routine '%s' cannot have the static variable '%s'",
                   symbol_title(routine->symbol), symbol_title(declaration->symbol));
}

void check_routine(const AccUnit *acc, const Construct *construct) {
    const Symbol *function = routine_function(construct->directive);
    if (!function)
        return;
    const Routine *routine = acc_find_routine(acc, function);
    if (routine->directive == construct->node)
        check_statics(acc->unit->diagnostics, routine);
    else
        check_agreement(acc, construct, routine);
    LIST_FOR (clause, construct->directive->clauses)
        if (clause->kind == CLAUSE_BIND)
            check_bind(acc, routine, clause->operands.items[0]);
}

void check_nohost_call(const AccUnit *acc, const Call *call) {
    const Symbol *callee = call->callee->symbol, *caller = call->function->symbol;
    if (!acc_is_nohost(acc, callee) || acc_is_nohost(acc, caller) || (call->construct && call->construct->compute))
        return;
    if (acc_is_device_function(acc, caller))
        diag_warning(acc->unit->diagnostics, call->callee->loc,
                     "'%s' is 'nohost', so this call stops the program if the host calls '%s'", symbol_title(callee),
                     symbol_title(caller));
    else
        diag_error(acc->unit->diagnostics, call->callee->loc, "'%s' is 'nohost', so host code cannot call it",
                   symbol_title(callee));
}
