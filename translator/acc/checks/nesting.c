/* Which directives may stand in device code, and which mean nothing outside it. */
#include "translator/acc/checks/checks.h"

static bool is_for_device_code(DirectiveKind kind) {
    return kind == DIRECTIVE_LOOP || kind == DIRECTIVE_CACHE || kind == DIRECTIVE_ATOMIC;
}

static void check_host_directive(const AccUnit *acc, const Construct *construct) {
    Diagnostics *diagnostics = acc->unit->diagnostics;
    const char *name = directive_name(construct->directive->kind);
    const Construct *compute = construct->parent ? construct->parent->compute : NULL;
    const Symbol *function = construct->function->symbol;
    const Routine *routine = acc_find_routine(acc, function);
    if (compute) {
        diag_error(diagnostics, construct->node->loc, "'%s' cannot appear inside a compute construct", name);
        diag_note(diagnostics, compute->node->loc, "the '%s' construct starts here",
                  directive_name(compute->directive->kind));
    } else if (construct->directive->kind == DIRECTIVE_DECLARE) {
        return;
    } else if (routine) {
        diag_error(diagnostics, construct->node->loc, "'%s' cannot appear in the routine '%s'", name,
                   symbol_title(function));
        diag_note(diagnostics, routine->directive->loc, "this directive makes it device code");
    } else if (acc_is_device_function(acc, function)) {
        diag_error(diagnostics, construct->node->loc, "'%s' cannot appear in '%s', which is called from device code",
                   name, symbol_title(function));
    }
}

static bool is_in_device_code(const AccUnit *acc, const Construct *construct) {
    return construct->compute || acc_is_device_function(acc, construct->function->symbol);
}

bool is_stray_nest(const AccUnit *acc, const Construct *loop) {
    return !is_in_device_code(acc, loop) && !enclosing_loop(loop);
}

static void check_device_directive(const AccUnit *acc, const Construct *construct) {
    if (is_in_device_code(acc, construct))
        return;
    if (construct->directive->kind == DIRECTIVE_LOOP)
        diag_warning(acc->unit->diagnostics, construct->node->loc,
                     "this loop runs in order on the host: it is in no compute construct, and '%s' is not a routine",
                     symbol_title(construct->function->symbol));
    else if (construct->directive->kind == DIRECTIVE_CACHE)
        diag_warning(acc->unit->diagnostics, construct->node->loc,
                     "'cache' has no effect outside a compute construct or a routine");
}

void check_nesting(const AccUnit *acc, const Construct *construct) {
    DirectiveKind kind = construct->directive->kind;
    if (!construct->function || kind == DIRECTIVE_ROUTINE)
        return;
    if (is_for_device_code(kind))
        check_device_directive(acc, construct);
    else
        check_host_directive(acc, construct);
}
