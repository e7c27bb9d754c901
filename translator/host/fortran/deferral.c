/* The calls of accc_defer. Insertions at one place come out in the order in which they are made, so these are made in
 * step with those for the directives. */
#include "translator/host/fortran/rewriter.h"

static void write_step(FortranRewriter *rewriter, const char *condition, int argument) {
    if (condition)
        write_statement(rewriter, "if (%s) call accc_defer(%d_4)", condition, argument);
    else
        write_statement(rewriter, "call accc_defer(%d_4)", argument);
}

void begin_deferral(FortranRewriter *rewriter, const DeferPlan *plan) {
    rewriter->deferral = plan;
    rewriter->marks_written = 0;
    if (!plan || !plan->has_scope)
        return;
    write_step(rewriter, NULL, plan->begin_argument);
    insert_statements(rewriter, plan->function->points.executable_begin);
}

void insert_marks(FortranRewriter *rewriter, size_t last_offset) {
    const DeferPlan *plan = rewriter->deferral;
    for (; plan && rewriter->marks_written < plan->marks.count; rewriter->marks_written++) {
        const DeferMark *mark = &plan->marks.items[rewriter->marks_written];
        if (mark->step->begin > last_offset)
            return;
        insert_closers(rewriter, mark->step->begin);
        LIST_FOR (argument, mark->arguments)
            write_step(rewriter, mark->step->condition, argument);
        insert_statements(rewriter, mark->step->begin);
    }
}

void end_deferral(FortranRewriter *rewriter) {
    const DeferPlan *plan = rewriter->deferral;
    if (!plan || !plan->has_scope)
        return;
    write_step(rewriter, NULL, DEFER_END);
    insert_statements(rewriter, plan->function->points.body_end);
}
