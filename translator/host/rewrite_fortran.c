#include "translator/host/rewrite_fortran.h"

#include "translator/host/fortran_rewriter.h"

#include <string.h>

static bool needs_runtime(const AccUnit *acc, const Plan *plan) {
    DirectiveKind kind = plan->construct->directive->kind;
    if (kind == DIRECTIVE_DECLARE)
        return runs_on_host(acc, plan->construct) && plan->items.count;
    return kind != DIRECTIVE_LOOP && kind != DIRECTIVE_ATOMIC && kind != DIRECTIVE_CACHE && kind != DIRECTIVE_ROUTINE;
}

static void declare_runtime(FortranRewriter *rewriter, const Node *function) {
    write_statement(rewriter, "use accc_abi_1");
    insert_statements(rewriter, function->insertion_points->header_end);
    write_statement(rewriter, "external %s, %s", unit_procedure(rewriter->unit, "compute"),
                    unit_procedure(rewriter->unit, "declare"));
    insert_statements(rewriter, function->insertion_points->executable_begin);
}

/* Returns the index of the first construct after those of the declaration. */
static int rewrite_declaration(FortranRewriter *rewriter, const Node *declaration, int first) {
    const Outline *outline = rewriter->acc->outline;
    int end = first;
    bool uses_runtime = false;
    for (; end < outline->constructs.count && construct_belongs_to(outline->constructs.items[end], declaration); end++)
        uses_runtime |= needs_runtime(rewriter->acc, &rewriter->plans[end]);
    if (uses_runtime)
        declare_runtime(rewriter, declaration);
    for (int i = first; i < end; i++) {
        rewriter->plan = &rewriter->plans[i];
        const Construct *construct = rewriter->plan->construct;
        if (construct->compute && !rewriter->plan->region)
            continue;
        insert_closers(rewriter, construct);
        rewrite_fortran_directive(rewriter);
    }
    insert_closers(rewriter, NULL);
    if (rewriter->open_declares)
        end_declares(rewriter, declaration);
    return end;
}

void rewrite_fortran_host(const AccUnit *acc, Buffer *fortran, Buffer *companion) {
    const Unit *unit = acc->unit;
    FortranRewriter rewriter = {acc,
                                unit,
                                unit->arena,
                                plan_directives(acc),
                                {.unit = unit},
                                strcmp(unit->text_flavor, "fixed") == 0,
                                .code = buffer_new(unit->arena)};
    int next = 0;
    LIST_FOR (declaration, unit->declarations)
        next = rewrite_declaration(&rewriter, declaration, next);
    splice_write(&rewriter.splice, fortran);
    write_companion(acc, rewriter.plans, companion);
}
