/* The calls of accc_defer. They are made after all other edits, so that one at the end of a construct follows it. */
#include "translator/acc/deferral.h"
#include "translator/host/c/rewriter.h"

static void insert_code(Rewriter *rewriter, size_t offset) {
    splice_edit(&rewriter->splice, EDIT_CODE, offset, offset, take_code(rewriter));
}

static void write_mark(Rewriter *rewriter, const DeferMark *mark) {
    const FlowStep *step = mark->step;
    if (step->place == FLOW_AS_BODY)
        write_line(rewriter, "{");
    LIST_FOR (argument, mark->arguments) {
        if (step->place == FLOW_AMONG_DECLARATIONS)
            write_line(rewriter, "int __accc_step_%zu_%d __attribute__((__unused__)) = (accc_defer(%d), 0);",
                       step->begin, argument_index, argument);
        else
            write_line(rewriter, "accc_defer(%d);", argument);
    }
    insert_code(rewriter, step->begin);
    if (step->place == FLOW_AS_BODY)
        splice_edit(&rewriter->splice, EDIT_WORDS, step->end, step->end, " }");
}

void write_deferral(Rewriter *rewriter, StringList disabled) {
    DeferPlanList plans = plan_deferral(rewriter->acc->unit, disabled);
    LIST_FOR (plan, plans) {
        const FlowStep *body = plan->function->body;
        if (plan->has_scope) {
            write_line(rewriter,
                       "{ const int __accc_scope __attribute__((__unused__, __cleanup__(accc_defer_end))) = "
                       "(accc_defer(%d), 0);",
                       plan->begin_argument);
            insert_code(rewriter, body->begin);
            splice_edit(&rewriter->splice, EDIT_WORDS, body->end, body->end, " }");
        }
        LIST_FOR (mark, plan->marks)
            write_mark(rewriter, &mark);
    }
}
